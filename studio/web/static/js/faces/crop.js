// Cropping one of the pack's faces.

import { pack, request } from "../editor/pack.js";
import { toastUndo } from "../editor/undo.js";
import { editCrop } from "./crop-editor.js";
import { isStillThem } from "./same-person.js";
import { facePath } from "./tiles.js";

const TILE = { width: 512, height: 512, crop: { x: 256, y: 256, size: 512, angle: 0 } };

export function cropFace(face) {
  const dialog = editCrop(`Crop ${face.name}`, `/images/${face.photo ?? face.image}`, face.source ?? TILE, async (crop) => {
    const same = await isStillThem(face, crop);
    if (same === null) return false;
    const { step } = await request("POST", `${facePath(face)}/crop`, { ...crop, someone_else: !same }, { timeout: 0 });
    dialog.close();
    toastUndo(same ? "Crop saved." : "Replaced with someone new.", step);
  }, `/api/packs/${pack.details.slug}${facePath(face)}/crop/preview`);
}

// The crop editor. A crop is a square on the photo: its centre, its side, and a turn clockwise.

import { openDialog } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";
import { keepCropHistory } from "./crop-history.js";
import { UNTOUCHED, retouchingControls } from "./crop-retouching.js";

const SMALLEST = 32;
// Fingers that pinch always twist a little too.
const TWIST_FROM = 10;

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const percent = (share) => `${100 * share}%`;

/** Show a crop of a photo that is `width` wide. `turned` is a .crop-turned that holds its image. */
export function showCrop(turned, width, { x, y, size, angle }) {
  turned.style.transform = `rotate(${-angle}deg)`;
  Object.assign(turned.firstElementChild.style, { width: percent(width / size), left: percent(0.5 - x / size), top: percent(0.5 - y / size) });
}

/** The dialog stays open if `save(crop)` fails or gives false. With `previewUrl`, the crop has its `retouching` too. */
export function editCrop(title, src, { width, height, crop: square, retouching, neighbours, framings }, save, previewUrl) {
  const start = previewUrl ? { ...square, retouching: retouching ?? UNTOUCHED } : square;
  const [smallest, largest] = [Math.min(SMALLEST, start.size), Math.max(start.size, 1.25 * Math.max(width, height))];
  let crop;
  let quarter;

  const photo = h("img", { src, alt: "", draggable: "false" });
  const turned = h(".crop-turned", photo);
  const switches = previewUrl && retouchingControls({ neighbours, framings }, previewUrl, set);
  const frame = h(".crop-frame", turned, switches?.preview);
  const stage = h(".crop-stage", { tabindex: 0, role: "application", "aria-label": "Crop area", "aria-describedby": "crop-keys", autofocus: true, "data-instant": true }, frame);
  const zoom = h("input", { type: "range", min: 0, max: 100, step: "any", oninput: () => set({ size: largest * (smallest / largest) ** (zoom.value / 100) }) });
  const tilt = h("input", { type: "range", min: -45, max: 45, step: 1, oninput: () => set({ angle: quarter - tilt.value }) });

  function set(changes) {
    const { x, y, size, angle, ...rest } = { ...crop, ...changes };
    crop = { ...rest, x: clamp(x, 0, width), y: clamp(y, 0, height), size: clamp(size, smallest, largest), angle };
    if (!(Math.abs(angle - quarter) <= 45)) quarter = 90 * Math.round(angle / 90);
    showCrop(turned, width, crop);
    zoom.value = (100 * Math.log(crop.size / largest)) / Math.log(smallest / largest);
    tilt.value = quarter - angle;
    switches?.draw(crop);
  }

  function showWhole() {
    const softening = crop.retouching && { retouching: { ...crop.retouching, framing: false, softening: false } };
    set({ x: width / 2, y: height / 2, size: Math.max(width, height), angle: quarter, ...softening });
  }

  // These three act on the photo as it is seen. Distances are in frame widths.
  function slide(right, down) {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => crop.size * of((crop.angle * Math.PI) / 180));
    set({ x: crop.x - (right * cos - down * sin), y: crop.y - (right * sin + down * cos) });
  }
  const enlarge = (factor) => set({ size: crop.size / factor });
  const turn = (degrees) => set({ angle: crop.angle - degrees });

  followPointers(stage, frame, { slide, enlarge, turn });
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    enlarge(Math.exp(-clamp(event.deltaY, -30, 30) / 250));
  }, { passive: false });
  stage.addEventListener("keydown", (event) => {
    const step = event.shiftKey ? 0.1 : 0.02;
    const act = {
      ArrowLeft: () => slide(-step, 0), ArrowRight: () => slide(step, 0), ArrowUp: () => slide(0, -step), ArrowDown: () => slide(0, step),
      "+": () => enlarge(1.08), "=": () => enlarge(1.08), "-": () => enlarge(1 / 1.08),
      "[": () => turn(-2), "]": () => turn(2), r: () => turn(90), R: () => turn(-90), Enter: keep,
    }[event.key];
    if (!act || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    act();
  });

  async function keep() {
    if (done.disabled) return;
    if (Object.keys(start).every((key) => JSON.stringify(crop[key]) === JSON.stringify(start[key]))) return dialog.close();
    done.disabled = true;
    try {
      if ((await save(crop)) === false) done.disabled = false;
      else dialog.close();
    } catch (error) {
      toastError(error);
      done.disabled = false;
    }
  }

  const key = (text) => h("kbd", text);
  const quarterTurn = (label, degrees) =>
    h("button.button.square", { class: degrees < 0 && "mirrored", "aria-label": label, title: label, "data-instant": true, onclick: () => turn(degrees) }, icon("rotate"));
  const done = h("button.button.primary", { onclick: keep }, "Save crop");
  set(start);
  const dialog = openDialog(title,
    stage,
    h("p.small.muted", { id: "crop-keys" },
      h("span.touch-only", "Drag to move. Pinch to zoom, and twist to turn."),
      h("span.mouse-only", "Drag or use the arrow keys. Scroll or ", key("+"), " ", key("-"), " zooms, ", key("["), " ", key("]"), " tilts, ", key("R"), " turns.")),
    h(".crop-sliders", h("label", h("b", "Zoom"), zoom), h("label", h("b", "Tilt"), tilt)),
    switches?.element,
    h(".row.crop-foot", quarterTurn("Turn left", -90), quarterTurn("Turn right", 90),
      h("button.button", { onclick: showWhole }, "Whole picture"),
      h("button.button.quiet", { onclick: () => set(start) }, "Reset"), done));
  keepCropHistory(dialog, () => crop, set);
  dialog.classList.add("crop-dialog");
  dialog.dataset.stays = "";
  return dialog;
}

/** One pointer drags. Two also pinch and twist. */
function followPointers(stage, frame, { slide, enlarge, turn }) {
  const pointers = new Map();
  let twist = 0;

  function grip() {
    const [a, b = a] = pointers.values();
    const [across, down] = [b.x - a.x, b.y - a.y];
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(across, down), angle: (Math.atan2(down, across) * 180) / Math.PI };
  }

  stage.addEventListener("pointerdown", ({ pointerId, x, y, button }) => {
    if (button) return;
    stage.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    twist = 0;
  });
  stage.addEventListener("pointermove", ({ pointerId, x, y }) => {
    if (!pointers.has(pointerId)) return;
    const before = grip();
    pointers.set(pointerId, { x, y });
    const after = grip();
    slide((after.x - before.x) / frame.offsetWidth, (after.y - before.y) / frame.offsetWidth);
    if (!before.span || !after.span) return;
    enlarge(after.span / before.span);
    const turned = ((after.angle - before.angle + 540) % 360) - 180;
    if (Math.abs(twist) < TWIST_FROM) twist += turned;
    else turn(turned);
  });
  for (const type of ["pointerup", "pointercancel"]) stage.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
}

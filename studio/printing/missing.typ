// Lists what no font can draw: it measures the same as so many characters that do not exist.

#set text(font: json(bytes(sys.inputs.fonts)), weight: 700, size: 1000pt, top-edge: "bounds", bottom-edge: "bounds")

#let unseen = regex("^[\p{Default_Ignorable_Code_Point}\p{Zs}]+$")
#let letter = regex("[\p{L}--\p{Emoji}]")

// A letter and its marks need one font that has them all.
#let parts = (:)
#for word in json(bytes(sys.inputs.words)) {
  for part in word.codepoints() + word.clusters() { parts.insert(part, none) }
}

#context for part in parts.keys().filter(part => unseen not in part) {
  let size = measure(part)
  let boxes = range(part.codepoints().len()).map(more => measure("\u{50000}" * (more + 1)))
  // A font can also list a letter whose outline Typst cannot read.
  if size in boxes or (size.height == 0pt and letter in part) { metadata(part) }
}

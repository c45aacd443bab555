// Lists the characters that no font can draw: they measure the same as one that does not exist.

#set text(font: json(bytes(sys.inputs.fonts)), weight: 700, size: 1000pt, top-edge: "bounds", bottom-edge: "bounds")

#context {
  let empty-box = measure("\u{50000}")
  for character in json(bytes(sys.inputs.characters)) {
    let size = measure(character)
    // A font can also list a letter whose outline Typst cannot read.
    let blank = size.height == 0pt and character.contains(regex("[\p{L}--\p{Emoji}--\p{Default_Ignorable_Code_Point}]"))
    if size == empty-box or blank { metadata(character) }
  }
}

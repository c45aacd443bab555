// Draws a printout's pages. `layers.py` says what each kind of layer is; one of a design's units is a point here.

#let printout = json("printout.json")
#let fonts = json(bytes(sys.inputs.fonts))

// Below this share of the largest size, breaking a long word reads better than shrinking for it.
#let whole-words-down-to = 0.4
#let kana = regex("[\p{Hiragana}\p{Katakana}]")
#let long-word = regex("\S{12,}")

#let svg(width, height, markup, ..size) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + str(width) + " " + str(height) + "'>" + markup + "</svg>"),
  format: "svg",
  ..size,
)

#let typeset(layer, paragraphs, size, width) = {
  let spare = (layer.line_height - 1) / 2 * 1em
  set text(size: size, fill: rgb(layer.colour), top-edge: 0.83em + spare, bottom-edge: -0.17em - spare)
  for each in paragraphs {
    set text(dir: if each.rtl { rtl } else { ltr }, font: if kana in each.lead + each.text { fonts.japanese } else { fonts.usual })
    set align(if layer.align == "start" { start } else { center })
    let body = text(weight: 800, each.lead) + each.text
    if each.marker != "" { body = grid(columns: (1.4em, auto), text(weight: 800, each.marker), body) }
    block(width: width, spacing: 0.45em, body)
  }
}

// Typst keeps every measurement in memory, so this takes as few as it can.
#let fitted(layer, paragraphs, width, height) = {
  let largest = layer.largest * 1pt
  // One optical size, or the PDF would hold a font for every size of type.
  set text(weight: layer.weight, variations: (opsz: calc.clamp(0.75 * layer.largest, 12, 96)))
  context {
    // A line that cannot be broken in time measures as exactly the whole width.
    let full = width - 0.001pt
    let needs(paragraphs, size) = measure(typeset(layer, paragraphs, size, auto), width: width)
    let (paragraphs, size) = (paragraphs, largest)
    if needs(paragraphs, size).width > full and needs(paragraphs, size * whole-words-down-to).width > full {
      let breakable(text) = text.replace(long-word, found => found.text.clusters().join(sym.zws))
      paragraphs = paragraphs.map(each => each + (lead: breakable(each.lead), text: breakable(each.text)))
    }
    while size > 1pt {
      let needed = needs(paragraphs, size)
      if needed.height > height {
        size *= calc.min(0.96, calc.pow(height / needed.height, 0.4))
      } else if needed.width > full {
        size *= 0.92
      } else { break }
    }
    typeset(layer, paragraphs, size, 100%)
  }
}

#let drawn(layer, design, piece) = {
  if layer.kind == "art" {
    return place(svg(design.width, design.height, layer.svg, width: 100%, height: 100%))
  }
  let (x, y, width, height) = layer.box.map(each => each * 1pt)
  let body = if layer.kind == "picture" {
    let tile = image((if layer.image == "" { piece } else { layer }).image + ".jpg", width: width, height: height, fit: "cover")
    rotate(layer.turn * 1deg, block(radius: layer.radius * 1pt, clip: true, tile))
  } else {
    let paragraphs = if layer.paragraphs == () { (piece.words.at(layer.name),) } else { layer.paragraphs }
    block(width: width, height: height, align(if layer.from_top { top } else { horizon }, fitted(layer, paragraphs, width, height)))
  }
  place(dx: x, dy: y, body)
}

#let placed(piece, design) = {
  let (x, y, turn) = piece.place
  let body = block(width: design.width * 1pt, height: design.height * 1pt, for layer in design.layers { drawn(layer, design, piece) })
  let unit = design.scale * 1mm
  let (width, height) = (design.width * unit, design.height * unit)
  // Turned and scaled about a point, since Typst trims what is larger than the page before it finds the middle.
  let centred = place(top + left, dx: -width / 2, dy: -height / 2, scale(unit / 1pt * 100%, origin: top + left, body))
  place(dx: x * 1mm, dy: y * 1mm, rotate(turn * 1deg, block(width: 0pt, height: 0pt, centred)))
}

#let (width, height) = printout.paper
#set document(title: printout.title, date: none)
#set page(width: width * 1mm, height: height * 1mm, margin: 0pt)
#set text(font: fonts.usual, features: (liga: 0), overhang: false)
#set par(leading: 0pt)

#for sheet in printout.pages {
  page({
    for piece in sheet.pieces { placed(piece, printout.designs.at(sheet.design)) }
    if sheet.cut_marks != "" {
      let marks = "<path stroke='#2a1f2d' stroke-width='0.15' d='" + sheet.cut_marks + "'/>"
      place(svg(width, height, marks, width: 100%, height: 100%))
    }
  })
}

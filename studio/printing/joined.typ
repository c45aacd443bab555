// Joins the pages of several PDFs, which are given as file names and page counts.

#let (title, paper) = json("printout.json")
#set document(title: title, date: none)
#set page(width: paper.width * 1mm, height: paper.height * 1mm, margin: 0pt)

#for (file, pages) in json(bytes(sys.inputs.batches)) {
  for number in range(1, pages + 1) { page(image(file, page: number, width: 100%, height: 100%)) }
}

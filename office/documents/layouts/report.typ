#import "house.typ": *
#show: house.with(data.title)

// A wide report turns the page on its side, and then makes its type smaller.
#let letters = calc.max(1, data.widest)
#let gap = 0.9em
#let sideways = letters > 115
#let size = calc.min(9.5pt, if sideways { 269mm } else { 182mm } / letters * 2.05)

#set page(paper: "a4", flipped: sideways, margin: (x: 14mm, top: 14mm, bottom: 18mm), footer: context {
  set text(size: 8pt, fill: grey)
  // One part of a long report cannot know how many pages the others have.
  let number = if data.pages_before == none { counter(page).display("1 / 1", both: true) } else {
    str(data.pages_before + here().page())
  }
  [#data.footer #h(1fr) #number]
})
#show heading: set text(size: 13pt, fill: green)
#show heading: set block(above: 7mm, below: 3mm)

#if data.pages_before in (none, 0) { masthead(data.title, subtitle: data.subtitle) }
#for given in data.tables {
  if given.title != "" { heading(given.title) }
  if given.note != "" { block(sticky: true, text(9.5pt, fill: grey, given.note)) }
  set text(size: size, number-width: "tabular")
  let whole = given.columns.map(column => column.room).sum()
  let cells = given.columns.map(column => {
    let cell = box.with(width: column.room / whole * 100% - gap)
    if column.numeric { words => cell(align(right, words)) } else { cell }
  })
  // A row is one line of boxes, which is laid out twice as fast as a table cell for each value.
  let line(row) = cells.zip(row).map(((cell, words)) => cell(words)).join(h(gap))
  grid(
    columns: 100%,
    inset: 0.42em,
    fill: (_, row) => if row == 0 { green } else if calc.even(row) { ivory },
    grid.header(text(fill: white, weight: "bold", line(given.columns.map(column => column.heading)))),
    ..given.rows.map(line),
    grid.hline(stroke: 0.7pt + gold),
    strong(line(given.total)),
  )
}

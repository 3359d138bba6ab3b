key: atlantis-2030
title: Tide Point Rules of Atlantis (made up)
citation: Tide Rules
point_types:
  pearl: {label: Pearls, clause: "3", weight: 10}
  shell: {label: Shells, clause: "2"}
scales:
  harbour: {title: Harbour game, clause: "2", forms: [pairs, teams], pays: [shell], host: club, route: [club]}
  regatta: {title: Regatta, clause: "3", forms: [pairs, teams], pays: [pearl, shell], host: region, route: [region]}
ranks:
  - {title: Deckhand, clause: "5", minimums: {total: 1}}
  - {title: Navigator, clause: "5", minimums: {total: 20, pearl: 2}}
  - {title: Admiral, clause: "5", minimums: {total: 100, pearl: 6}}
readings:
  ties: {clause: "4", text: Tied entries share the places that they cover.}

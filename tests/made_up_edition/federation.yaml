key: atlantis
name: Atlantis Bridge League (made up)
short_name: ABL
country: Atlantis
time_zone: Atlantic/Azores
currency: ¤
words: {region: island, regions: islands, member_id: League number, points: tide points, total: Treasure, rank: rating}
roles: {director: Director, club: Club steward, region: Island warden, secretariat: Harbour master}
signatory_title: Harbour master
id_pattern: "A{serial}"
regions:
  - {code: NI, name: North Island}
  - {code: SI, name: South Island}

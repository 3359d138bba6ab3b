key: nibu
name: Northern Ireland Bridge Union
short_name: NIBU
country: Northern Ireland
time_zone: Europe/London
currency: £
words: {region: area, regions: areas, member_id: MP number, points: Masterpoints, total: Total in Local points}
roles:
  director: Tournament director
  club: Club Masterpoints Secretary
  secretariat: NIBU Masterpoints Secretary
signatory_title: Masterpoints Secretary
id_pattern: "{serial}"
regions:
  - {code: NI, name: Northern Ireland}

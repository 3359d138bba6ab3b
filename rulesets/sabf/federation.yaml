key: sabf
name: South African Bridge Federation
short_name: SABF
country: South Africa
time_zone: Africa/Johannesburg
currency: R
words:
  region: union
  regions: unions
  member_id: SABF number
  points: Masterpoints
  total: Masterpoints
roles:
  director: Tournament director
  club: Club secretary
  region: Union secretary
  secretariat: Masterpoint registrar
signatory_title: Masterpoint registrar
id_pattern: "{serial}"
# The Scheme does not name its unions, so a new register starts with one for each province.
regions:
  - {code: EC, name: Eastern Cape}
  - {code: FS, name: Free State}
  - {code: GP, name: Gauteng}
  - {code: KZN, name: KwaZulu-Natal}
  - {code: LP, name: Limpopo}
  - {code: MP, name: Mpumalanga}
  - {code: NC, name: Northern Cape}
  - {code: NW, name: North West}
  - {code: WC, name: Western Cape}

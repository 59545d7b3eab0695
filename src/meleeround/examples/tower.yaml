# Magic and psionics: the powers that ship with the program, and three written here.
name: The watch at the ley tower
rules: combined
include: gear/frontier.yaml
powers:
  Glass Mantle: {level: 3, ppe: 10, force_field: 12 per level, duration: 1 minute per level}
  Hail of Shards: {level: 8, ppe: 30, hands: true, damage: 2D6 M.D. per level, type: cold, radius: 6 m, save: true, on_save: half}
  Knit Flesh: {isp: 6, heals: 2D6}
sides:
  party:
    - name: Ilsa
      level: 6
      ley_line_walker: true
      attributes: {ME: 17, PE: 16}
      hp: 30
      sdc: 14
      attacks: 5
      ppe: 130
      spell_strength: 13
      armor: patchwork plate
      weapons: [hum knife]
      spells: [Glass Mantle, Call Lightning, Fire Ball, Power Bolt, Sheltering Force, Blind, Hail of Shards]
    - name: Quill
      level: 4
      psychic: master
      attributes: {ME: 22, PP: 14}
      hp: 22
      sdc: 20
      isp: 120
      armor: scout suit
      weapons: [ion sidearm]
      psionics: [Pyrokinesis, Mind Bolt, Bio-Manipulation, Deaden Senses, Knit Flesh]
  cultists:
    - name: Hierophant
      level: 3
      hp: 20
      sdc: 12
      ppe: 60
      force_field: 25
      spells: [Fire Ball, Glass Mantle, Sheltering Force]
    - {use: Raider, name: Zealot, count: 2}

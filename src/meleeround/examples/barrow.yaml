# A supernatural horror and its hounds, hand to hand, under the Optimised rules alone.
name: The thing in the barrow
rules: {base: optimised, last_bit_of_armor: true}
include: gear/frontier.yaml
surprise: barrow
sides:
  party:
    - name: Ser Odile
      level: 6
      attributes: {ME: 19, PS: 22, PP: 21, PE: 18}
      hp: 38
      sdc: 60
      attacks: 6
      critical: 18
      extra: {strike: 2, parry: 3, roll: 3, horror: 2}
      armor: road plate
      weapons: [{use: hum saber, name: star blade, damage: 4D6 M.D.}]
    - name: Tam
      level: 3
      attributes: {ME: 7, PP: 17, Spd: 24}
      hp: 20
      sdc: 25
      armor: scout suit
      weapons: [hum javelin, frag grenade, hum knife]
    - name: Old Bede
      level: 5
      hand_to_hand_attacks: 0
      hp: 21
      sdc: 12
      armor: patchwork plate
      weapons: [long laser]
  barrow:
    - name: Barrow king
      kind: supernatural
      level: 7
      attributes: {PS: 34, PP: 18, PE: 24}
      mdc: 2D4x10+110
      horror_factor: 13
      attacks: 5
      weapons: [{name: claws, kind: melee, damage: 4D6 M.D., mount: natural}]
      tactics: {defend: simultaneous, target: strongest}
    - name: Grave hound
      count: 3
      kind: supernatural
      attributes: {PP: 3D6+4, Spd: 6D6+10}
      mdc: 4D6+12
      attacks: 3
      weapons: [{name: bite, kind: melee, damage: 2D6 M.D., mount: natural}]
      tactics: {flee_below: 30}

# A library: gear and sheets written once, for any fight file that includes it.
# Everything here is invented. Put your own books' figures in a file like this one.
weapons:
  long laser: {kind: rifle, damage: 3D6 M.D., type: laser, strike: 1, payload: 20, reloads: 3}
  pulse carbine:
    kind: rifle
    damage: 2D6 M.D.
    type: laser
    payload: 30
    reloads: 2
    modes:
      pulse: {damage: 6D6 M.D., shots: 3, burst: true}
  scrap laser: {kind: rifle, damage: 2D6 M.D., type: laser, payload: 10, reloads: 2}
  ion sidearm: {kind: pistol, damage: 2D6 M.D., type: ion, payload: 12, reloads: 2}
  plasma thrower: {kind: heavy, damage: 5D6 M.D., type: plasma, payload: 8, reloads: 1}
  belt rail gun: {kind: heavy, damage: 1D4x10 M.D., type: kinetic, burst: true, shots: 30, payload: 300, reloads: 1}
  frag grenade: {kind: grenade, damage: 4D6 M.D., radius: 3 m, payload: 2, reloads: 0}
  hum knife: {kind: melee, damage: 1D6 M.D.}
  hum saber: {kind: melee, damage: 2D6 M.D.}
  hum javelin: {kind: thrown, damage: 2D6 M.D., payload: 3, reloads: 0}

armor:
  scout suit: {mdc: 50, locations: {head: 35, arms: {mdc: 16, penalty: -3}}}
  road plate: {mdc: 70}
  patchwork plate: {mdc: 35}

sheets:
  Raider:
    level: 2
    hp: 3D6+4
    sdc: 20
    armor: patchwork plate
    weapons: [scrap laser, hum knife]
    tactics: {flee_below: 25}

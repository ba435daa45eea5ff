// Everything that fills a slot: a ROW is an id, a name, a title, a line for the menu, who carries it, and what it does.
// The fields are in defs.h and the shorthands in defs.c. Replays know a row by its place, so new ones go at the end.

// Ranged weapons.
ROW(SPARKSWARM, "sparkswarm", "Sparkswarm", "Twenty sparks in one tight bunch.",
    PRIMARY(HELLION) | PRIMARY(GARDENER),
    FIRE(COMMIT, .shot = SHOT_SPARK, .count = 20, .charge_s = 0.5f, .cooldown_s = 1.5f, .priced = true, FULL_RANGE,
         .cone_deg = 2.86f, .speed_variation = 0.1f))
ROW(SPARKSTREAM, "sparkstream", "Sparkstream", "A hose of sparks, up to 30 m. Alt steers a single one.",
    PRIMARY(HELLION),
    FIRE(STREAM, .shot = SHOT_SPARK, .charge_s = 0.5f, .cooldown_s = 0.05f, .mp = 1, .range_m = 30, .cone_deg = 1,
         .speed_loss = 0.33f, .agility_loss = 0.5f),
    ALT(SUSTAIN, .shot = SHOT_SPARK, .charge_s = 0.5f, .mp = 1, FULL_RANGE, .steered = true))
#define SPARKBURST .shot = SHOT_SPARK, .count = 15, .charge_s = 1, .priced = true, .range_m = 6, \
    .range_variation_m = 1, .cone_deg = 30, .alt_cancels = true
ROW(SPARKBURST, "sparkburst", "Sparkburst", "Fifteen sparks at arm's length, on release. Alt keeps it charged.",
    PRIMARY(WRECKER), FIRE(HOLD, SPARKBURST), ALT(PRIME, SPARKBURST))
ROW(SPARK, "spark", "Spark", "Three sparks a second, across the whole map. Alt steers one.",
    SECONDARY(MENDER),
    FIRE(COMMIT, .shot = SHOT_SPARK, .cooldown_s = 0.32f, .priced = true, FULL_RANGE),
    ALT(COMMIT, .shot = SHOT_SPARK, .cooldown_s = 0.32f, .priced = true, FULL_RANGE, .steered = true))
#define BOOMBALL .shot = SHOT_BOOMBALL, .charge_s = 0.5f, .cooldown_s = 0.5f, .priced = true, FULL_RANGE
ROW(BOOMBALL, "boomball", "Boomball", "Hold to throw a ball that bursts. Alt steers it.",
    SECONDARY(HELLION), FIRE(SUSTAIN, BOOMBALL), ALT(SUSTAIN, BOOMBALL, .steered = true))
#define SIEGE .shot = SHOT_SIEGE, .charge_s = 1.5f, .cooldown_s = 1.5f, .mp = 25, .range_m = 75
ROW(SIEGEBREAKER, "siegebreaker", "Siegebreaker", "Bites a crater out of anything. Alt launches you.",
    SECONDARY(HELLION), FIRE(COMMIT, SIEGE), ALT(COMMIT, SIEGE, .launch_mps = 22))
ROW(SKULL_STORM, "skull-storm", "Skull Storm", "Hold to gather up to six bursting skulls.",
    SECONDARY(HELLION) | SECONDARY(WRECKER) | PRIMARY(KUNOICHI),
    FIRE(STACK, .shot = SHOT_SKULL, .count = 6, .charge_s = 0.8f, .priced = true, FULL_RANGE, .cone_deg = 20,
         .spiral_m = 2.5f))
ROW(VENOM, "venom", "Venom", "A lobbed poison. It eats through blocks, and drips down.",
    SECONDARY(WRECKER) | SECONDARY(KUNOICHI),
    FIRE(COMMIT, .shot = SHOT_VENOM, .charge_s = 0.3f, .cooldown_s = 0.3f, .priced = true, ARC(15)))
ROW(BREACHER, "breacher", "Breacher", "Stand for 8 loud seconds, and bore a tunnel 7 wide and 20 long.",
    SECONDARY(WRECKER),
    FIRE(COMMIT, .shot = SHOT_BREACHER, .charge_s = 8, .mp = 33, .range_m = 15, .speed_loss = 1, .drops_guard = true,
         .once = true))
ROW(BOW, "bow", "Bow", "Draw for 3 seconds, and let go. An arrow in the head unravels anyone.",
    PRIMARY(KUNOICHI),
    FIRE(RELEASE, .shot = SHOT_ARROW, .charge_s = 3, .cooldown_s = 0.4f, .priced = true, .worth = 70, ARC(30),
         .haste_loss = 0.4f, .haste_deg = 30, .strain_deg = 10))
ROW(SHURIKENS, "shurikens", "Shurikens", "Cheap and quiet. Hold a moment for a true throw.",
    SECONDARY(KUNOICHI),
    FIRE(RELEASE, .shot = SHOT_SHURIKEN, .charge_s = 0.7f, .cooldown_s = 0.15f, .priced = true, ARC(10),
         .haste_loss = 0.6f, .haste_deg = 15))
ROW(TAGS, "explosive-tags", "Explosive tags", "Stick one on a block, and bury it. An enemy who comes near sets it off.",
    SECONDARY(KUNOICHI), ATTACH(TAG, .priced = true, .worth = 50))
ROW(BURR, "burr", "Burr", "A sticky ball that bursts into thorns when it sees an enemy.",
    PRIMARY(GARDENER), FIRE(COMMIT, .shot = SHOT_BURR, .charge_s = 0.5f, .cooldown_s = 0.2f, .mp = 15, ARC(10)))
ROW(AIRBLAST, "airblast", "Airblast", "Hold up to 4 seconds, to blow enemies and shots away. Alt cancels.",
    PRIMARY(GARDENER),
    FIRE(RELEASE, .shot = SHOT_GUST, .charge_s = 4, .cooldown_s = 0.3f, .mp = 10, .pays_by_charge = true, .range_m = 5,
         .haste_loss = 1, .ignores_sway = true, .alt_cancels = true))

// Melee.
ROW(AXE, "axe", "Axe", "Cuts three blocks high. Alt spins, or chops from the air.",
    MELEE(HELLION),
    SWING(0.7f, .to_players = 49, .to_blocks = 100, .range_m = 1.5f, .cut_m = FRAY_BLOCK_M),
    ALT(COMMIT, .effect = EFFECT_SPIN, .charge_s = 0.4f, .cooldown_s = 0.7f, .priced = true, .to_players = 75,
        .to_blocks = 100, .range_m = 4 * FRAY_BLOCK_M, .agility_loss = 0.85f),
    .attacks[ATTACK_AIR_ALT] = {TRIGGER_LANDING, EFFECT_CHOP, .charge_s = 0.3f, .cooldown_s = 0.7f, .priced = true,
        .to_players = 100, .to_blocks = 200, .range_m = 8 * FRAY_BLOCK_M, .cone_deg = 120, .freeze_s = 0.3f})
ROW(PICKAXE, "pickaxe", "Pickaxe", "Takes out any one block in a single swing.",
    MELEE(HELLION) | MELEE(WRECKER) | MELEE(GARDENER) | MELEE(KUNOICHI),
    SWING(0.8f, .to_players = 62, .to_blocks = 200, .range_m = 1.2f))
ROW(SPOON, "tea-spoon", "Tea spoon", "A long, quick stab. Fast through cake, and slow through knit.",
    MELEE(GARDENER) | MELEE(KUNOICHI),
    SWING(0.4f, .to_players = 28, .to_blocks = 100, .to_hard_blocks = 45, .range_m = 1.8f))
ROW(LADLE, "ladle", "Ladle", "Scoops out 27 blocks of cake at a time. A knock on the head staggers.",
    MELEE(WRECKER), SWING(0.8f, .to_players = 28, .to_blocks = 200, .to_neighbours = 100, .range_m = 1.5f, .stuns = true))
#define SNIP .to_players = 75, .to_blocks = 10, .drain = 1 / 3.0f
ROW(SNIPS, "snips", "Snips", "The sharpest blade: a third of each cut becomes health and mana. Alt dashes.",
    MELEE(MENDER), SWING(0.5f, SNIP, .range_m = 1.5f),
    ALT(CONTACT, .effect = EFFECT_RUSH, SNIP, .rush = 2.5f, .charge_s = 0.267f, .cooldown_s = 0.5f, .mp = 10, .once = true))
ROW(SCISSORS, "mini-scissors", "Mini-scissors", "Creep up behind, and cut the glowing thread: they unravel at once.",
    MELEE(KUNOICHI), SWING(0.5f, .to_players = 14, .to_blocks = 5, .range_m = 1.5f, .backstabs = true))
ROW(WAKIZASHI, "wakizashi", "Wakizashi", "One heavy, loud cut. Alt lunges out of a sprint.",
    MELEE(KUNOICHI),
    SWING(1.29f, .to_players = 90, .to_blocks = 5, .range_m = 1.5f, .agility_loss = 0.9f, .sector_deg = 60,
          .follows_through = true),
    ALT(CONTACT, .effect = EFFECT_RUSH, .to_players = 140, .to_blocks = 5, .rush = 2.5f, .least_speed = 1.5f,
        .charge_s = 0.6f, .cooldown_s = 0.7f, .mp = 24, .sector_deg = 0.01f, .freeze_s = 0.5f, .once = true))

// Abilities.
ROW(MENDING, "mending", "Mending", "Hold on an ally for a second: you both heal, and they tow you. Alt cuts it.",
    PRIMARY(MENDER),
    FIRE(SUSTAIN, .effect = EFFECT_TETHER, .charge_s = 1, .cooldown_s = 0.2f), ALT(COMMIT, .effect = EFFECT_UNTETHER, .once = true))
ROW(BOOST, "healing-boost", "Healing boost", "Press up to three times to heal faster and further, for mana.",
    SECONDARY(MENDER), FIRE(COMMIT, .effect = EFFECT_BOOST, .once = true))
ROW(SHIELD, "shield", "Shield", "Hold it up in flight, and shots go back where they came from.",
    SECONDARY(MENDER), FIRE(GUARD, .effect = EFFECT_SHIELD, .charge_s = 2, .cooldown_s = 5, .turn_deg_s = 90))
ROW(AIRLIFT, "airlift", "Airlift", "The ally that you are mending flies for 16 seconds, and tows you.",
    SECONDARY(MENDER), FIRE(COMMIT, .effect = EFFECT_AIRLIFT, .charge_s = 0.3f, .mp = 90, .once = true))
ROW(SHARED_THREADS, "shared-threads", "Shared threads", "Always on: you and the ally that you mend share your wounds.",
    SECONDARY(MENDER), .perk = PERK_SHARING)
ROW(INVISIBILITY, "invisibility", "Invisibility", "Press to vanish. Moving costs mana, and attacking ends it loudly.",
    PRIMARY(KUNOICHI), FIRE(COMMIT, .effect = EFFECT_VEIL, .cooldown_s = 0.5f, .once = true))
ROW(MIMICRY, "mimicry", "Mimicry", "Always on: crouch still in the middle of a block, and look like two more.",
    SECONDARY(KUNOICHI), .perk = PERK_MIMICRY)

// Specials.
ROW(TELEPORT, "teleport", "Teleport", "Straight back to your spawn, unless you have a flag.",
    PREFABS(MENDER), FIRE(COMMIT, .effect = EFFECT_TELEPORT, .charge_s = 0.3f, .cooldown_s = 30, .mp = 40, .once = true))
ROW(CRYSTAL_WINGS, "crystal-wings", "Crystal wings", "Always on: you fly a third faster, and heal a third slower.",
    PREFABS(MENDER), .perk = PERK_CRYSTAL)
ROW(LEVITATION, "levitation", "Levitation", "Always on: jump twice to float, for mana. Crouch twice to drop.",
    SPECIAL(GARDENER), .perk = PERK_LEVITATION)
ROW(LINER, "ersatz-liner", "Ersatz liner", "Drop a marker, however far down. Then click for a prop from it to your aim.",
    SPECIAL(GARDENER),
    FIRE(COMMIT, .shot = SHOT_MARKER, .charge_s = 0.15f, .cooldown_s = 0.3f, ARC(6), .once = true),
    ALT(COMMIT, .effect = EFFECT_UNMARK, .once = true),
    .attacks[ATTACK_MARKED_FIRE] = {TRIGGER_RELEASE, EFFECT_LINE, .speed_loss = 0.5f, .block_price = 5, .block_damage = 100})
ROW(SANDALS, "iron-sandals", "Iron sandals", "Always on: the fastest sprint, and a double jump. Everyone hears you.",
    PREFABS(KUNOICHI), .perk = PERK_SANDALS)
#define HENGE .effect = EFFECT_DISGUISE, .cooldown_s = 12, .once = true
ROW(HENGE, "henge", "Henge", "Look like an enemy. Aim at an ally, or Alt, to pass as their own spy.",
    PREFABS(KUNOICHI), FIRE(COMMIT, HENGE), ALT(COMMIT, HENGE))

// Totems and plants.
ROW(FIBER_TOTEM, "fiber-totem", "Fiber totem", "Heals and strengthens all allies near it. Locks 48 mana.",
    PREFABS(MENDER), ATTACH(FIBER_TOTEM, .mp = 52))
ROW(WALLHACK_TOTEM, "wallhack-totem", "Wallhack totem", "Your team sees everyone near it through blocks. Locks 48 mana.",
    PREFABS(MENDER), ATTACH(WALLHACK_TOTEM, .mp = 66))
ROW(NUKE_TOTEM, "nuke-totem", "Nuke totem", "Eight deafening seconds, and then a hole 20 wide. Run.",
    SECONDARY(WRECKER), ATTACH(NUKE_TOTEM, .mp = 40))
ROW(BOOM_FLOWER, "boom-flower", "Boom flower", "Lobs Boomballs at what it sees. Locks 52 mana. Alt waters.",
    PRIMARY(GARDENER), PLANT(BOOM_FLOWER, 66))
ROW(SPARK_FLOWER, "spark-flower", "Spark flower", "Ten homing sparks a second. Locks 26 mana. Alt waters.",
    SECONDARY(GARDENER), PLANT(SPARK_FLOWER, 33))
ROW(BURDOCK, "burdock", "Burdock", "Grows burrs, and throws them at enemies. Locks 12 mana. Alt waters.",
    SECONDARY(GARDENER), PLANT(BURDOCK, 18))
ROW(BUSH, "thorny-bush", "Thorny bush", "Hides you, and shreds anyone who hurries through it. Alt waters.",
    SECONDARY(GARDENER), PLANT(BUSH, 20))
ROW(WONDER_TREE, "wonder-tree", "Wonder tree", "Allies near it regain mana three times as fast. Locks 20. Alt waters.",
    SPECIAL(GARDENER), PLANT(WONDER_TREE, 33))
ROW(FIBER_TREE, "fiber-tree", "Fiber tree", "Grows mending yarn for your team. Locks 20 mana. Alt waters.",
    SPECIAL(GARDENER), PLANT(FIBER_TREE, 33))

// Building.
ROW(BLOCK_TOOL, "block-tool", "Blocks", "Click for a block; hold and drag for a line.",
    BLOCKS(HELLION) | BLOCKS(MENDER) | BLOCKS(WRECKER) | BLOCKS(GARDENER) | BLOCKS(KUNOICHI),
    FIRE(RELEASE, .effect = EFFECT_LINE, .speed_loss = 0.5f), ALT(COMMIT, .effect = EFFECT_RESKIN, .once = true))
ROW(WALL, "wall", "Wall", "Quick cover, 6 wide and 4 high.", PREFAB(HELLION, BOX(0, 0, 0, 5, 3, 1)))
ROW(THICK_WALL, "thick-wall", "Thick wall", "8 wide, 5 high and 3 deep.", PREFAB(HELLION, BOX(0, 0, 0, 7, 4, 2)))
ROW(BATTLEMENT, "battlement", "Battlement", "A wall with gaps on top to shoot through.",
    PREFAB(HELLION, BOX(0, 0, 0, 6, 3, 1), BOX(0, 4, 0, 0, 4, 1), BOX(2, 4, 0, 2, 4, 1), BOX(4, 4, 0, 4, 4, 1),
           BOX(6, 4, 0, 6, 4, 1)))
ROW(SOLID_STAIRS, "solid-stairs", "Stairs", "Six steps up. On their side, a bridge.",
    PREFAB(HELLION, BOX(0, 0, 0, 2, 0, 0), BOX(0, 0, 1, 2, 1, 1), BOX(0, 0, 2, 2, 2, 2), BOX(0, 0, 3, 2, 3, 3),
           BOX(0, 0, 4, 2, 4, 4), BOX(0, 0, 5, 2, 5, 5)))
ROW(PAD, "pad", "Pad", "Five by five, to land on.", PREFAB(MENDER, BOX(0, 0, 0, 4, 0, 4)))
ROW(CROSS, "cross", "Cross", "Three thin bars: a cheap way to reach far, or to bar a door.",
    PREFAB(MENDER, BOX(0, 1, 2, 4, 1, 2), BOX(2, 1, 0, 2, 1, 1), BOX(2, 1, 3, 2, 1, 4), BOX(2, 0, 2, 2, 0, 2),
           BOX(2, 2, 2, 2, 2, 2)), .deck = 1)
ROW(HEAVY_BRIDGE, "heavy-bridge", "Heavy bridge", "16 long, 2 thick, with rails.",
    PREFAB(WRECKER, BOX(0, 0, 0, 4, 1, 15), BOX(0, 2, 0, 0, 2, 15), BOX(4, 2, 0, 4, 2, 15)), .deck = 1)
ROW(PIPE, "pipe", "Pipe", "Six blocks of tunnel with walls 3 thick, to carry on over a gorge.",
    PREFAB(WRECKER, BOX(0, 0, 0, 8, 2, 5), BOX(0, 3, 0, 2, 5, 5), BOX(6, 3, 0, 8, 5, 5), BOX(0, 6, 0, 8, 8, 5)), .deck = 2)
ROW(PLANK, "plank", "Plank", "12 long and 1 wide. Mind your step.", PREFAB(KUNOICHI, BOX(0, 0, 0, 0, 0, 11)))
ROW(FOOTBRIDGE, "footbridge", "Footbridge", "10 long and 2 wide.", PREFAB(KUNOICHI, BOX(0, 0, 0, 1, 0, 9)))
ROW(LEDGE, "ledge", "Ledge", "Three by three, to stand on a wall.", PREFAB(KUNOICHI, BOX(0, 0, 0, 2, 0, 2)))
ROW(RAMP, "ramp", "Ramp", "Eight narrow steps up.",
    PREFAB(KUNOICHI, BOX(0, 0, 0, 0, 0, 1), BOX(0, 1, 1, 0, 1, 2), BOX(0, 2, 2, 0, 2, 3), BOX(0, 3, 3, 0, 3, 4),
           BOX(0, 4, 4, 0, 4, 5), BOX(0, 5, 5, 0, 5, 6), BOX(0, 6, 6, 0, 6, 7), BOX(0, 7, 7, 0, 7, 8)))
ROW(PERCH, "perch", "Perch", "A small deck on one tall post.",
    PREFAB(KUNOICHI, BOX(1, 0, 1, 1, 7, 1), BOX(0, 8, 0, 2, 8, 2)))
ROW(WATCHTOWER, "watchtower", "Watchtower", "A deck on four posts.",
    PREFAB(KUNOICHI, BOX(0, 0, 0, 0, 5, 0), BOX(3, 0, 0, 3, 5, 0), BOX(0, 0, 3, 0, 5, 3), BOX(3, 0, 3, 3, 5, 3),
           BOX(0, 6, 0, 3, 6, 3)))
ROW(PLATFORM, "platform", "Platform", "Eight by eight: a floor, a roof or a balcony.", PREFAB(GARDENER, BOX(0, 0, 0, 7, 0, 7)))
ROW(BRIDGE, "bridge-section", "Bridge section", "10 long, with rails.",
    PREFAB(GARDENER, BOX(0, 0, 0, 2, 0, 9), BOX(0, 1, 0, 0, 1, 9), BOX(2, 1, 0, 2, 1, 9)))
ROW(PILLAR, "pillar", "Pillar", "Two by two, and 10 high.", PREFAB(GARDENER, BOX(0, 0, 0, 1, 9, 1)))
ROW(TOWER_RING, "tower-ring", "Tower ring", "A hollow storey, 7 wide and 5 high. Stack them.",
    PREFAB(GARDENER, BOX(0, 0, 0, 6, 4, 0), BOX(0, 0, 1, 0, 4, 5), BOX(6, 0, 1, 6, 4, 5), BOX(0, 0, 6, 6, 4, 6)))

// A plant monster's.
ROW(CLAWS, "claws", "Claws", "Tear through mittens and cake. Hold Alt to ride a stalk wherever you look.", 0,
    SWING(0.7f, .to_players = 50, .to_neighbours = 50, .is_messy = true, .range_m = 1.5f),
    ALT(STREAM, .effect = EFFECT_SPROUT, .cooldown_s = 0.25f, .speed_loss = 1))

#include "client/music/scores.h"

enum { VERSE, CHORUS, BRIDGE, ENDING };

enum {
    L = 1 << LEAD,
    E = 1 << ECHO,
    P = 1 << PAD,
    R = 1 << RIFF,
    B = 1 << BASS,
    D = 1 << DRUMS,
    C = 1 << CYMBALS,
    RHYTHM = B | D | C,
    ALL = L | E | P | R | RHYTHM
};

#define KIT(drums, cymbals)                                                                                            \
    {KICK, 0, drums, 0, 0}, {                                                                                          \
        HAT, 0, cymbals, 0.3f, 0                                                                                       \
    }
#define LAST_CHORD(note)                                                                                               \
    { "1", note "--.", "*--.", "135a", "1--.", "k...", "x..." }

// A seat is: instrument, octave, gain, pan and echo. They sit in the order lead, echo, pad, riff, bass, drums, cymbals.
// A section is: chords; melody; pad and riff; bass; drums; cymbals.
// A passage is: its section, who plays, and a change of key.
// clang-format off
const Score music_scores[SCORES] = {
    {"Fray", 62, MAJOR, 132, 4, .hall = 0.5f,
     .seats = {{BRASS, 0, 0.17f, -0.1f, 0.2f}, {MUSIC_BOX, 1, 0.11f, 0.3f, 0.3f}, {STRINGS, 0, 0.06f, 0, 0},
               {MARIMBA, 0, 0.1f, -0.5f, 0.25f}, {SLAP_BASS, -2, 0.2f, 0, 0}, KIT(0.3f, 0.09f)},
     .sections = {
         {"15641545", "1-35-5a- 7--5-23- 3-6a-a76 6--4--.. 1-35-5a- b--7-5b- c-ba-6a- b-----..",
          "*-------", "15a515a5", "1..1..5. 1..1.15.", "k..ks... k.k.s... k..ks... k.k.s.ss", "x.hhhhhh hhhhhhho hhhhhhhh hhhhhhho"},
         {"45364511", "a--a-bc- b--7-5-- 7--7-ab- c--a-6-- 6-a-d-c- b-7-5-b- a------- --..567-",
          "*--*--*-", "135a5313135a5a53", "1.11.1a1", "k.s.kks. k.s.kks. k.s.kks. k.s.sTtt", "xohohoho hohohoho hohohoho hohohoho"},
         {"1645", "5--3--1- 3--6--a- a--6--4- 5-6-7-b-",
          "*-------", "135a135a", "1-----1-", "k....... k....... k...k... k.s.ssss", "x....... ........ z.z.z.z. zzzzzzzz"},
         LAST_CHORD("a")},
     .form = {{BRIDGE, ALL & ~L, 0}, {VERSE, L | R | RHYTHM, 0}, {CHORUS, ALL, 0}, {BRIDGE, E | P | R | B | D, 0},
              {CHORUS, ALL, 2}, {ENDING, ALL, 2}}},

    {"Music Box Waltz", 60, MAJOR, 138, 3, .hall = 0.8f,
     .seats = {{MUSIC_BOX, 1, 0.2f, 0.15f, 0.15f}, {FLUTE, 0, 0.15f, -0.3f, 0.1f}, {STRINGS, 0, 0.055f, 0, 0},
               {HARP, 0, 0.075f, -0.2f, 0}, {ROUND_BASS, -2, 0.22f, 0, 0}, KIT(0.16f, 0.06f)},
     .sections = {
         {"16451651", "3-565- a--76- 6-46a- 5---4- 3-565- c--ba- b-567- a-----",
          "*--", ".**", "1-. E-.", "krr", "..z.zz"},
         {"41256451", "d-cba- c--a5- b-a64- 5--67- a-ca6- 4-6-a- 7-542- 1-----",
          "*--", "15a5c5", "1-5", "k.r", "z.zzz."},
         {"63426255", "6--7a- 7-5-3- 4--56- 6-4-2- 3-6-a- b--a6- 7-b-d- b-7-5-",
          "*--", "135ac.", "1--", "k..", "..z"},
         LAST_CHORD("1")},
     .form = {{VERSE, L | R, 0}, {VERSE, L | R | B | C, 0}, {CHORUS, L | P | R | B | C, 0},
              {BRIDGE, E | P | R | B, 0}, {VERSE, ALL, 0}, {CHORUS, ALL, 0}, {BRIDGE, L | P, 0},
              {VERSE, L | E | P | R | B, 0}, {ENDING, L | P | R | B, 0}}},

    {"Sugar Rush", 64, MIXOLYDIAN, 156, 4, .hall = 0.3f,
     .seats = {{CHIP, 0, 0.16f, 0, 0.25f}, {MUSIC_BOX, 1, 0.09f, 0.4f, 0.2f}, {SAW_PLUCK, 0, 0.075f, 0, 0.1f},
               {CHIP, 0, 0.055f, -0.55f, 0.2f}, {SAW_BASS, -2, 0.17f, 0, 0}, KIT(0.3f, 0.09f)},
     .sections = {
         {"11741174", "5.5a.53. 5-6-5.3. 4.47.42. 4-6-4-.. 5.5a.53. a-b-c.a. b.7.4.7. 6-a-6-4-",
          ".*.*..*.", "135a135a135a53a5", "1a1a1a1a", "k.s.k.s. k.s.kks. k.s.k.s. k.s.ksss", "hhhhhhho"},
         {"47164751", "a--6-a-d d-cb-7-- c--a-5-c c-ba-6-- a--6-a-d d-e-d-b- b-7-5-7b a-----..",
          "*..*..*.", "1a5a3a5a1a5a3a5a", "11a11a5a", "k.skk.s. k.skk.s. k.skk.s. k.sksTTt", "xohohoho hohohoho hohohoho hohohoho"},
         {"66272277", "3---6--- a-7-6-3- 4---6--- 7-6-4-2- 2.4.6.b. a-6-4-6- 7.b.d.b. 7777bbdd",
          "*.......", "1.5.a.5.c.5.a.5.", "1--1--1-", "k...s... k...s... k...s... k.k.ssss", "h.h.h.h."},
         LAST_CHORD("a")},
     .form = {{VERSE, R | RHYTHM, 0}, {VERSE, L | P | RHYTHM, 0}, {CHORUS, ALL & ~E, 0}, {BRIDGE, E | R | B | C, 0},
              {VERSE, ALL & ~E, 0}, {CHORUS, ALL, 0}, {CHORUS, ALL, 1}, {ENDING, ALL, 1}}},

    {"Harbour Lights", 65, MAJOR, 84, 4, .swing = 0.1f, .hall = 0.65f, .has_sevenths = true,
     .seats = {{ELECTRIC_PIANO, 0, 0.23f, 0.15f, 0.25f}, {FLUTE, 0, 0.13f, -0.3f, 0.3f}, {ELECTRIC_PIANO, -1, 0.1f, 0, 0},
               {GUITAR, -1, 0.07f, 0.55f, 0.2f}, {ROUND_BASS, -2, 0.23f, 0, 0}, KIT(0.29f, 0.09f)},
     .sections = {
         {"25162516", ".46a-6a- 7--65--. .357-53- 5--3--.. .46a-bc- b--76-5- 3--23-5- 6-----..",
          "*--*----", "..5.7.5a", "1--1..5. 1--..5a.", "k..kr... k.k.r..r", "hhhhhhhz"},
         {"43264351", "c--a6-a- b--75-7- a--64-6- 5-3-6--. c--de-c- b--75-3- 4-6-7-b- 7-a---..",
          "*----*--", "157a7531", "1--5a-5.", "k..ks..k ..k.s...", "hzhzhzho"},
         {"4321", "a---6-5- 7---5-3- 6---4-2- 3-----..",
          "*-------", "1.5.7.c.", "1-------", "k...r...", "z.z.z.z."},
         LAST_CHORD("3")},
     .form = {{BRIDGE, P | R, 0}, {VERSE, L | P | RHYTHM, 0}, {CHORUS, E | P | R | RHYTHM, 0}, {BRIDGE, L | P | B, 0},
              {VERSE, ALL & ~E, 0}, {BRIDGE, ALL, 0}, {ENDING, L | P | R | B, 0}}},

    {"Iron Vanguard", 62, MINOR, 116, 4, .hall = 0.6f,
     .seats = {{SAW_LEAD, 0, 0.16f, 0, 0.35f}, {BRASS, -1, 0.12f, -0.35f, 0.1f}, {STRINGS, 0, 0.065f, 0, 0},
               {SAW_PLUCK, 0, 0.09f, 0.45f, 0.4f}, {SAW_BASS, -2, 0.18f, 0, 0}, KIT(0.33f, 0.08f)},
     .sections = {
         {"11671145", "1--5---- 4-3-2-3- 3--1---- 2--4-2G- 1--5---- a-7-5-7- 6--4--6- 5-----..",
          "*-------", "1.51.5a.1.51.5c.", "1.111.111.111.11", "k.s.k.s. k.s.k.sk k.s.k.s. k.s.kTtt", ".h.h.h.h"},
         {"63716375", "a--c-ba- 7--5--7- b--d-cb- c--a--5- a--c-de- e--c--7- d-c-b-7- b-----..",
          "*-------", "135a135a135ac5a5", "11a111a111a11a1a", "k.c.k.c. k.c.k.c. k.c.k.c. k.c.ksss", "xohohoho hohohoho hohohoho hohohoho"},
         {"1164", "5------- 3---2--- 1------- F---1-2-",
          "*-------", "1..5..a.1..5..b.", "1-------", "t..t..t. t..t..TT t..t..t. t.tTTsss", "x....... ........ ........ hhhhhhhh"},
         LAST_CHORD("1")},
     .form = {{BRIDGE, P | R | B | D, 0}, {VERSE, E | R | RHYTHM, 0}, {VERSE, ALL & ~E, 0}, {CHORUS, ALL & ~E, 0},
              {BRIDGE, E | P | R | RHYTHM, 0}, {CHORUS, ALL, 0}, {BRIDGE, L | P | R | B, 0}, {ENDING, ALL, 0}}},

    {"Strawberry Shore", 67, MAJOR, 112, 4, .hall = 0.4f,
     .seats = {{STEEL_PAN, 0, 0.18f, 0.1f, 0.12f}, {MARIMBA, -1, 0.12f, -0.4f, 0.1f}, {GUITAR, -1, 0.085f, 0.2f, 0},
               {MARIMBA, 0, 0.07f, -0.6f, 0.15f}, {ROUND_BASS, -2, 0.24f, 0, 0}, KIT(0.27f, 0.08f)},
     .sections = {
         {"14511451", "3.35.31. 4.46.64. 5.72.42. 3-1-..G1 3.35.5a. a.64.6a. 7.54.2G. 1-1-....",
          ".*.*.*.*", "1..5..3.", "1--3--5.", "k..rk.r.k..rk.r. k..rk.r.k..rkTTt", "z.zzz.zzz.zzz.zz"},
         {"41514151", "a-a6-a6- 5-53-53- 4-42-G2- 3-5-a-.. a-ab-a6- 5-5a-53- 2.45.72. a-5-1-..",
          "*.**.**.", "a.5a.5a.3.5a.53.", "1--5a-5.", "k..sk.s.k..sk.s. k..sk.s.k.TTt.tt", "z.ozz.ozz.ozz.oz"},
         {"6255", "66.3.6a. 66.4.24. 55.2.57. b.7.5.4.",
          "...*...*", "1.35.35.", "1..1..1.", "t..T..t.T.t.T.TT", "zzzzzzzz"},
         LAST_CHORD("1")},
     .form = {{BRIDGE, R | D | C, 0}, {VERSE, L | P | RHYTHM, 0}, {CHORUS, ALL & ~E, 0}, {BRIDGE, E | RHYTHM, 0},
              {VERSE, ALL, 0}, {CHORUS, ALL, 0}, {BRIDGE, ALL, 0}, {ENDING, ALL, 0}}},

    {"Dropped Stitch", 69, HARMONIC_MINOR, 168, 4, .swing = 0.15f, .hall = 0.4f,
     .seats = {{REED, 0, 0.16f, 0.15f, 0}, {MARIMBA, 0, 0.17f, -0.35f, 0.1f}, {GUITAR, -1, 0.085f, -0.2f, 0},
               {ORGAN, -1, 0.035f, 0.4f, 0}, {ROUND_BASS, -3, 0.25f, 0, 0}, KIT(0.22f, 0.08f)},
     .sections = {
         {"11445511", "E1321-G1 3-5--... F1464-34 6-4--... 5654321G 2-E--G2- 1-321GE- 1--.....",
          "*.*-*.*-", "...*-...", "1353 a531", "k.r.k.r.", "h.hhh.hh"},
         {"44116655", "6--54-6- a--6-4-- 5--43-5- a--5-3-- 3-13-16- 6-543-1- 2.2.G.2. 5-4-2-G-",
          "*.*-*.*-", "*--*....", "1535 1a53", "k.s.k.sk k.s.k.s. k.s.k.sk k.s.ssTt", "o.hho.hh"},
         {"16451655", "1.3.5... 6.3.1... 4.6.4.1. 2.G.E... 1.3.5.a. a.6.3.1. G12345.. 5...E...",
          "*.......", "......*-", "1.5.", "k..r..r.", "..h...h."},
         LAST_CHORD("1")},
     .form = {{BRIDGE, P | RHYTHM, 0}, {VERSE, L | P | RHYTHM, 0}, {VERSE, E | P | R | RHYTHM, 0},
              {CHORUS, ALL & ~E, 0}, {BRIDGE, E | R | RHYTHM, 0}, {VERSE, ALL, 0}, {CHORUS, ALL, 0}, {VERSE, ALL, 0},
              {ENDING, ALL, 0}}},

    {"Above the Clouds", 63, LYDIAN, 96, 4, .hall = 1,
     .seats = {{FLUTE, 0, 0.15f, 0.1f, 0.35f}, {MUSIC_BOX, 1, 0.11f, -0.4f, 0.4f}, {STRINGS, 0, 0.07f, 0, 0},
               {HARP, -1, 0.095f, 0.35f, 0.3f}, {ROUND_BASS, -2, 0.2f, 0, 0}, KIT(0.22f, 0.05f)},
     .sections = {
         {"12121265", "5---3-5- 6--4--2- 3-5-a--7 6-----.. 5---a-c- b--6--4- 6-5-3-1- 2-----..",
          "*-------", "15abca5a", "1-----5-", "k..k..r. k..k..rT", "z.zzz.zz"},
         {"63126352", "c--ba-6- 7--5--3- 5-a-c-e- d--b--6- c--ba-c- b--7--5- 5-7-b-7- 6-----..",
          "*-------", "15a5c5a515a5e5c5", "1--1--5-", "k..kc... k.k.c... k..kc... k.k.cTtt", "xzzzzzzz zzzzzzzz zzzzzzzz zzzzzzzo"},
         {"1212", "a---5--- 6---4--- 5---3--- 4---2---",
          "*-------", "1.5.a.e.", "1-------", "t.......", "....z..."},
         LAST_CHORD("5")},
     .form = {{BRIDGE, P | R, 0}, {VERSE, L | P | R | B, 0}, {CHORUS, ALL & ~E, 0}, {BRIDGE, E | P | R, 0},
              {CHORUS, ALL, 0}, {BRIDGE, E | P | R | B | C, 0}, {ENDING, E | P | R | B, 0}}},
};
// clang-format on

// The colours that Arena's models share.
#pragma once

#include "client/arena/models.h"

#define TEAM (TINTED | 0xffffff)
#define CREAM 0xfff0d8
#define WOOD 0xb97a45
#define LACQUER 0x5c2a2e
#define STEEL 0xdfe6f0
#define GREY 0x9a9ea8
#define IRON 0x5a6070
#define BRASS 0xf0b848
#define DARK 0x2b1622
#define FLAME 0xf0382b
#define ROSE 0xff5c8d
#define MINT 0x6fe3a0
#define SKY 0x7fd8ff
#define SLIME 0x9cf02a
#define LEAF 0x58b048
#define STALK 0x82974e

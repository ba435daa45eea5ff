// All that one picture shows, as plain lists. Filling a frame touches no GL: the renderer uploads what it finds new.
#pragma once

#include "render/batch.h"
#include "render/crowd.h"
#include "render/moulds.h"
#include "render/projection.h"
#include "render/structures.h"

/// 0xAARRGGBB, in sRGB.
typedef uint32_t Colour;

static inline Colour with_alpha(Colour colour, float alpha) {
    return (colour & 0xffffff) | (Colour)(saturate(alpha) * 255) << 24;
}

Colour colour_mix(Colour from, Colour to, float share);

/// Pixels of one or four bytes, and their copy on the GPU.
typedef struct Image {
    uint8_t *pixels;
    int side, channels;
    int stale_top, stale_bottom; ///< The rows that have changed; bottom is one past the last.
    unsigned texture;
    Era era;
} Image;

bool image_init(Image *image, int side, int channels, FrayError *error);
void image_touch(Image *image, int top, int bottom);
void image_free(Image *image);

enum { FACE_SIDES = 6, FACES_A_ROW = 256 };

/// The faces of a chunk of blocks, side after side: three that look down their axis, in the order of FraySide.
typedef struct Faces {
    FRAY_LIST(uint64_t) list; ///< With room to the end of the last row.
    int ends[FACE_SIDES];
    Vec3 corner;    ///< In blocks.
    Vec3 low, high; ///< Its bounds, in blocks.
    bool stale;
    unsigned texture;
    Era era;
} Faces;

void faces_free(Faces *faces);

typedef enum Material { WOOL, RIB, MATT, SHINY, METAL, LIT } Material;

typedef struct Vertex {
    Vec3 point, normal;
    float u, v;
    uint8_t red, green, blue, tinted;
    uint8_t bone, material;
} Vertex;

typedef struct Mesh {
    FRAY_LIST(Vertex) vertices;
    FRAY_LIST(uint16_t) indices;
    unsigned array, buffers[2];
    Era era;
} Mesh;

void mesh_free(Mesh *mesh);

typedef enum Pass {
    PASS_WORLD = 1 << 0,
    PASS_NEAR_SHADOW = 1 << 1,
    PASS_FAR_SHADOW = 1 << 2,
    PASS_MARKERS = 1 << 3, ///< See-through.
    PASS_HANDS = 1 << 4,   ///< In front of everything, through a lens of their own.
    PASS_GLASS = 1 << 5,
} Pass;

typedef struct FacesDraw {
    Faces *faces;
    FrayMatrix model;
    unsigned passes;
    unsigned sides; ///< Those that can face the camera.
    float distance_m;
} FacesDraw;

typedef struct BatchDraw {
    SolidBatch *batch;
    unsigned passes;
    float distance_m;
} BatchDraw;

typedef enum BatchKind { BATCH_STILL, BATCH_MOVING, BATCH_GLASS } BatchKind;

enum { MAX_BONES = 16, MAX_LAMPS = 8 };

/// Zero is a plain, whole model.
typedef struct Look {
    Colour tint;
    float flash, shimmer;
    float marker; ///< Above 0, it is a see-through marker, this solid.
    bool in_hands, shadow_only;
} Look;

typedef struct MeshDraw {
    Mesh *mesh;
    size_t first_bone;
    int bone_count;
    Look look;
    unsigned passes;
} MeshDraw;

/// Those before the puff add light; the rest cover what is behind.
typedef enum SpriteShape {
    SPRITE_GLEAM,
    SPRITE_RING,
    SPRITE_STAR,
    SPRITE_BEAM,
    SPRITE_HALO,
    SPRITE_BUBBLE,
    SPRITE_FIRE,
    SPRITE_PUFF,
    SPRITE_CRUMB,
    SPRITE_YARN,
    SPRITE_DUST,
    SPRITE_BLOT,
    SPRITE_VORTEX,
    SPRITE_SHADOW,
    SPRITE_SPLATTER,
    SPRITE_SHARD
} SpriteShape;

typedef struct Sprite {
    Vec3 point;
    float radius_m;
    Vec3 trail;
    float turn;
    Colour colour;
    SpriteShape shape;
    bool lies_flat; ///< Level, or square to its trail if it has one. Otherwise it faces the camera.
} Sprite;

typedef struct Lamp {
    Vec3 point;
    float reach_m;
    Vec3 light;
    float rank;
} Lamp;

typedef enum QuadKind { QUAD_BOX, QUAD_ARC, QUAD_GLYPH, QUAD_MAP } QuadKind;

/// Something flat on the screen, in pixels from its top left.
typedef struct Quad {
    float x, y, half_width, half_height;
    float turn, corner, stroke, softness;
    float source[4];
    Colour top, bottom;
    QuadKind kind;
} Quad;

#define HANDS_FOV (58 * DEGREES)

typedef struct Camera {
    Vec3 position;
    float yaw, pitch, roll;
    float fov;     ///< From top to bottom, in radians.
    bool is_small; ///< It must see what is near, even in the city.
} Camera;

/// Zero is Low, and each tier above it counts one more.
typedef enum Quality { QUALITY_POTATO = -1, QUALITY_LOW, QUALITY_HIGH, QUALITY_ULTRA } Quality;

typedef struct Atmosphere {
    Colour haze, sea;
    float sea_level_m;
    float dusk; ///< From 0 to 1.
} Atmosphere;

typedef enum Ground { GROUND_SEA, GROUND_STREET, GROUND_PAVED, GROUND_FIELD, GROUND_CITY } Ground;

/// What does not change about a place.
typedef struct Land {
    Ground ground;
    float sun_yaw_deg, sun_pitch_deg;
    Vec3 sunlight;
    float haze_density;
    float indoor_light;  ///< The share of the sky's light that gets under a roof.
    float near_shadow_m; ///< From its middle to its edge.
    Vec3 middle;         ///< Of the far shadow. In the city, that follows the camera.
    float radius_m;
    Vec3 overview_corner;
    float overview_m;
    float fill; ///< How much more of the sky's light there is in the shade, for a strong sun bounces into it.
} Land;

typedef struct Frustum {
    vec4s planes[6];
} Frustum;

typedef struct Frame {
    unsigned number; ///< From 1.
    int width, height;
    Quality quality;
    float resolution; ///< Of the scene, as a share of the picture's.
    Camera camera;
    float time_s;
    const Land *land; ///< NULL if there is only the flat layer.
    Atmosphere atmosphere;
    Colour edge_tint;
    float pallor;
    bool redraws_far_shadow;
    Image *overview, *glyphs;
    Poses *poses; ///< These three are NULL if there are no solids.
    Image *cracks;
    Soot *soot;
    Crowd *crowd; ///< NULL if there is none in view.
    Image *streets;
    bool shows_stress;

    FrayMatrix eye;
    Projection clip, hands_clip, near_shadow, far_shadow;
    Frustum view, shadow, wide_shadow;
    float near_m, far_m;
    float sight_m; ///< Over the ground. The haze hides all beyond it, but for sprites and markers.
    Vec3 sun;

    FRAY_LIST(FacesDraw) faces;
    FRAY_LIST(BatchDraw) batches;
    FRAY_LIST(SkinDraw) skins;
    FRAY_LIST(WreckDraw) wrecks;
    FRAY_LIST(Rock) rocks;
    FRAY_LIST(MeshDraw) meshes;
    FRAY_LIST(FrayMatrix) bones;
    Dolls dolls;
    FRAY_LIST(GearDraw) gear;
    FRAY_LIST(Mould *) moulds;
    FRAY_LIST(Sprite) sprites[2]; ///< Those that cover, and those that add light.
    FRAY_LIST(Quad) quads;
    Lamp lamps[MAX_LAMPS];
} Frame;

/// Set `quality` first. Empties the lists. What cannot be listed later, for want of memory, goes undrawn.
void frame_begin(Frame *frame, int width, int height, Camera camera, const Land *land);

/// Call it straight after frame_begin. Both maps are moved off the world, so that nothing is in them or under them.
void frame_hide_shadows(Frame *frame);

/// Begins a frame with no scene, in which only quads are drawn.
void frame_begin_flat(Frame *frame, int width, int height);
void frame_free(Frame *frame);

/// `model` takes blocks to metres. Faces that move are kept out of the far shadow, which is seldom redrawn.
void frame_add_faces(Frame *frame, Faces *faces, FrayMatrix model, bool moves);

/// See-through, and in the colour of the sea.
void frame_add_liquid(Frame *frame, Faces *faces, FrayMatrix model);

/// Only a still batch has bounds. Glass casts no shadow.
void frame_add_batch(Frame *frame, SolidBatch *batch, BatchKind kind);

void frame_add_skin(Frame *frame, SkinDraw draw);

/// The mesh must stay within `radius_m` of its first bone.
void frame_add_mesh(Frame *frame, Mesh *mesh, const FrayMatrix *bones, int bone_count, float radius_m, Look look);
void frame_cast(Frame *frame, Mould *mould, const Casting *casting, unsigned passes);
void frame_add_sprite(Frame *frame, Sprite sprite);

/// A dark patch on the ground, on the tier that has no shadows.
void frame_add_blot(Frame *frame, Vec3 ground, float radius_m);

/// Only the brightest few, for their distance, are kept.
void frame_add_lamp(Frame *frame, Vec3 point, float reach_m, Colour colour, float brightness);

bool frame_can_see(const Frame *frame, Vec3 point, float radius_m);

/// Whether any of a box is short of where the haze closes.
bool frame_is_in_sight(const Frame *frame, Vec3 middle, Vec3 half);

/// Those that something which moves must be drawn in.
unsigned frame_passes(const Frame *frame, Vec3 point, float radius_m);

/// The same, with the far shadow if that is being redrawn.
unsigned frame_box_passes(const Frame *frame, FrayBox box);

/// Where a point is on the screen, in pixels. False if it is behind the camera.
bool frame_project(const Frame *frame, Vec3 point, float *x, float *y);

Vec3 colour_to_light(Colour colour);

static inline int frame_shadow_side(const Frame *frame) {
    return 1024 << max_int(frame->quality, QUALITY_LOW);
}

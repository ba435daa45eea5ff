// A doll as a plain model, turned to face +z as glTF bodies do.
#include "gear/gear.h"

static const uint8_t plain_yarns[1 + FRAY_DOLL_YARNS][3] = {
    {255, 255, 255}, {255, 155, 9}, {205, 120, 8}, {255, 240, 216}, {240, 56, 43}};

static bool add_bones(FrayModel *model, const FraySkeleton *skeleton) {
    bool has_room = fray_list_push(&model->nodes, (FrayNode){"", -1, .scale = {1, 1, 1}, {0, 1, 0, 0}});
    for (const FrayBone *bone = skeleton->bones; has_room && bone < skeleton->bones + skeleton->count; bone++) {
        FrayNode node = {"",
                         bone->parent + 1,
                         bone->parent < 0 ? bone->from : v3_sub(bone->from, skeleton->bones[bone->parent].from),
                         {1, 1, 1},
                         NO_ROTATION};
        fray_text_copy(node.name, sizeof node.name, bone->name);
        has_room = fray_list_push(&model->joints,
                                  (FrayJoint){(int)model->nodes.count, affine_move(v3_scale(bone->from, -1)), true}) &&
                   fray_list_push(&model->nodes, node);
    }
    model->bone_count = skeleton->count;
    return has_room;
}

static bool add_skin(FrayModel *model, const FrayDoll *doll) {
    if (!fray_list_reserve(&model->vertices, doll->vertex_count) ||
        !fray_list_reserve(&model->indices, doll->index_count) || !fray_list_reserve(&model->parts, doll->part_count))
        return false;
    for (const FrayDollVertex *vertex = doll->vertices; vertex < doll->vertices + doll->vertex_count; vertex++) {
        const uint8_t *yarn = plain_yarns[vertex->yarn];
        float second = (float)vertex->weight / UINT8_MAX;
        model->vertices.items[model->vertices.count++] =
            (FrayModelVertex){vertex->point,
                              vertex->normal,
                              .weights = {1 - second, second},
                              {vertex->bones[0], vertex->bones[1]},
                              {(uint8_t)(vertex->red * yarn[0] / 255), (uint8_t)(vertex->green * yarn[1] / 255),
                               (uint8_t)(vertex->blue * yarn[2] / 255), 255}};
    }
    for (int i = 0, last = -1; i < doll->index_count; i++) {
        const FrayDollVertex *vertex = &doll->vertices[doll->indices[i]];
        if (vertex->stage > 0)
            continue;
        if (vertex->part != last) {
            FrayModelPart *part = &model->parts.items[model->parts.count++];
            *part = (FrayModelPart){.first_index = model->indices.count, .surface = {{-1, -1, -1}, .roughness = 1}};
            fray_text_copy(part->name, sizeof part->name, doll->part_names[last = vertex->part]);
        }
        model->indices.items[model->indices.count++] = doll->indices[i];
        model->parts.items[model->parts.count - 1].index_count++;
    }
    return true;
}

static bool add_clip(FrayModel *model, const FrayClip *clip) {
    int keys = clip->frame_count + clip->loops; // A loop ends on its first frame.
    FrayAnimation animation = {"", model->channels.count, 2 * (size_t)clip->bone_count, clip->length_s};
    fray_text_copy(animation.name, sizeof animation.name, clip->name);
    if (!fray_list_push(&model->animations, animation) ||
        !fray_list_reserve(&model->channels, animation.channel_count) ||
        !fray_list_reserve(&model->keys, animation.channel_count * (size_t)keys))
        return false;
    for (int i = 0; i < 2 * clip->bone_count; i++) {
        int node = i / 2 + 1;
        model->channels.items[model->channels.count++] = (FrayChannel){
            node, i % 2 ? FRAY_CHANNEL_ROTATION : FRAY_CHANNEL_TRANSLATION, model->keys.count, (size_t)keys, false};
        for (int frame = 0; frame < keys; frame++) {
            const FrayBonePose *pose = &clip->frames[frame % clip->frame_count * clip->bone_count + i / 2];
            Vec3 at = v3_add(model->nodes.items[node].translation, pose->shift);
            model->keys.items[model->keys.count++] = (FrayKey){
                fray_clip_time_of(clip, frame),
                i % 2 ? quat_from_axes(pose->x, pose->y, v3_cross(pose->x, pose->y)) : (FrayQuat){at.x, at.y, at.z, 0}};
        }
    }
    return true;
}

FrayWearer *fray_wearer_from_doll(const FrayDoll *doll, const char *name, FrayError *error) {
    FrayModel *model = FRAY_NEW(FrayModel, error);
    bool has_room = model && add_bones(model, &doll->rig.skeleton) && add_skin(model, doll);
    for (int clip = 0; has_room && clip < doll->rig.clip_count; clip++)
        has_room = add_clip(model, &doll->rig.clips[clip]);
    if (has_room)
        return fray_wearer_create(model, name, NULL, error);
    fray_model_destroy(model);
    fray_fail_memory(error);
    return NULL;
}

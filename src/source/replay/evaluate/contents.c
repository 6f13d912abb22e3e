/* What a recording's textures and buffers hold, found with no GL. */
#include "core/base/hash.h"
#include "source/replay/evaluate/builder.h"

static uint32_t hash_blob(lm_frame_builder *builder, uint32_t hash, const lm_bytes *blob)
{
    if (!blob || !builder->now->has_hashes)
        return hash;
    uint32_t *known = lm_map_get_pointer(&builder->hashes, blob);
    if (!known) {
        known = lm_duplicate(builder->arena, &(uint32_t){lm_hash_bytes(0, blob->data, blob->size)}, 1, sizeof *known);
        lm_map_put_pointer(&builder->hashes, blob, known);
    }
    return lm_hash_number(hash, *known);
}

uint32_t lm_hash_recorded_program(lm_frame_builder *builder, const lm_recorded_program *program)
{
    if (!builder->now->has_hashes)
        return 0;
    uint32_t *known = lm_map_get_pointer(&builder->hashes, program);
    if (!known) {
        known = LM_NEW(builder->arena, uint32_t, 1);
        *known = lm_hash_text(lm_hash_text(0, program->shader.vertex.text), program->shader.fragment.text);
        lm_map_put_pointer(&builder->hashes, program, known);
    }
    return *known;
}

uint32_t lm_hash_recorded_blocks(lm_frame_builder *builder, const lm_recorded_draw *draw)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < draw->blocks.count; i++)
        hash = hash_blob(builder, hash, draw->blocks.items[i].blob);
    return hash;
}

uint32_t lm_hash_recorded_vertices(lm_frame_builder *builder, const lm_recorded_draw *draw, bool by_instance)
{
    uint32_t hash = by_instance ? 0 : hash_blob(builder, 0, draw->vertices->index);
    /* A sum, since a new shader may give its attributes other locations. */
    for (size_t i = 0; i < draw->vertices->attributes.count; i++)
        if ((draw->vertices->attributes.items[i].divisor > 0) == by_instance)
            hash += hash_blob(builder, 0, draw->vertices->attributes.items[i].blob);
    return hash;
}

static uint32_t hash_draw(lm_frame_builder *builder, const lm_texture_contents *contents, const lm_recorded_draw *draw)
{
    uint32_t hash =
        lm_hash_number(lm_hash_recorded_program(builder, draw->program), lm_hash_recorded_blocks(builder, draw));
    hash = lm_hash_number(hash, lm_hash_recorded_vertices(builder, draw, false));
    hash = lm_hash_number(hash, lm_hash_recorded_vertices(builder, draw, true));
    for (size_t i = 0; i < draw->program->uniforms.count; i++)
        hash = lm_hash_bytes(hash, draw->uniforms[i].items, draw->uniforms[i].count * sizeof(double));
    for (size_t i = 0; i < draw->textures.count; i++)
        hash = lm_hash_number(hash,
                              contents[draw->textures.items[i].texture - builder->now->recording->textures.items].hash);
    return hash;
}

static void note_upload(lm_frame_builder *builder, const lm_recorded_upload *upload, lm_texture_contents *contents)
{
    const lm_recorded_texture *texture = upload->image.texture;
    const lm_bitmap whole = {
        .bytes = (uint8_t *)upload->blob->data, .width = (size_t)texture->width, .height = (size_t)texture->height};
    contents->hash = hash_blob(builder, contents->hash, upload->blob);
    if (upload->image.level > 0)
        return;
    const bool is_whole = texture->target == GL_TEXTURE_2D && upload->format == GL_RGBA &&
                          upload->type == GL_UNSIGNED_BYTE && upload->box[2] == texture->width &&
                          upload->box[3] == texture->height;
    contents->bitmap = is_whole ? lm_duplicate(builder->arena, &whole, 1, sizeof whole) : NULL;
}

static void note_target(lm_frame_builder *builder, size_t index, lm_texture_contents *all)
{
    const lm_recording *recording = builder->now->recording;
    const lm_recorded_command *command = &recording->commands.items[index];
    const lm_recorded_target *target = command->target;
    const lm_texture_contents *from =
        command->op == LM_OP_BLIT ? &all[lm_target_image(command->blit.from).texture - recording->textures.items]
                                  : NULL;
    const bool is_draw = command->op == LM_OP_DRAW;
    const bool is_live =
        from ? from->is_live
             : is_draw && index >= builder->now->moment->start && !lm_text_equal(command->draw.pass, "environment");
    const uint32_t hash = from                                  ? from->hash
                          : is_draw && builder->now->has_hashes ? hash_draw(builder, all, &command->draw)
                                                                : 0;
    for (size_t i = 0; i <= target->color_count; i++) {
        const lm_recorded_texture *texture = i < target->color_count ? target->color[i].texture : target->depth.texture;
        lm_texture_contents *contents = texture ? &all[texture - recording->textures.items] : NULL;
        if (contents)
            *contents = (lm_texture_contents){NULL, hash ? lm_hash_number(contents->hash, hash) : contents->hash,
                                              contents->is_live || is_live};
    }
}

const lm_texture_contents *lm_find_contents(lm_frame_builder *builder)
{
    const lm_recording *recording = builder->now->recording;
    lm_texture_contents *all = LM_NEW(builder->arena, lm_texture_contents, recording->textures.count);
    for (size_t i = 0; i < builder->now->moment->end; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        if (command->op == LM_OP_UPLOAD)
            note_upload(builder, &command->upload, &all[command->upload.image.texture - recording->textures.items]);
        else if (command->target)
            note_target(builder, i, all);
    }
    return all;
}

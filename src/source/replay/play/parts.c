#include "source/replay/play/parts.h"

typedef struct {
    lm_arena *arena;
    const lm_recorded_parts *all;
    lm_accesses *accesses;
    /* A canvas has a stencil that few apps use or clear, and which would tie each frame to the one before. */
    bool uses_stencil;
} listing;

static bool is_split(const lm_recorded_texture *texture)
{
    return (texture->target == GL_TEXTURE_2D || texture->target == GL_TEXTURE_CUBE_MAP) &&
           texture->format->kind != LM_TEXEL_COMPRESSED;
}

static size_t index_of(const listing *work, const lm_recorded_texture *texture)
{
    return (size_t)(texture - work->all->recording->textures.items);
}

static void add(const listing *work, size_t part, lm_access_kind kind)
{
    *LM_PUSH(work->arena, *work->accesses) = (lm_access){(uint32_t)part, kind};
}

static void add_texture(const listing *work, const lm_recorded_texture *texture, lm_access_kind kind)
{
    const size_t *first = texture ? &work->all->first[index_of(work, texture)] : NULL;
    for (size_t part = first ? first[0] : 0; first && part < first[1]; part++)
        add(work, part, kind);
}

static void add_image(const listing *work, lm_recorded_image image, lm_access_kind kind)
{
    if (!image.texture)
        return;
    const bool is_a_part = is_split(image.texture) && image.level == 0;
    const size_t *first = &work->all->first[index_of(work, image.texture)];
    add(work, is_a_part ? first[0] + (size_t)image.layer : first[1] - 1,
        kind == LM_REPLACES && !is_a_part ? LM_CHANGES : kind);
}

static void add_target(const listing *work, const lm_recorded_target *target, lm_access_kind kind)
{
    for (size_t i = 0; i < target->color_count; i++)
        add_image(work, target->color[i], kind);
    add_image(work, target->depth, kind);
    if (work->uses_stencil)
        add_image(work, target->stencil, kind);
}

/* `box` is a corner and a size. */
static bool covers(const GLint box[4], lm_recorded_image image)
{
    return box[0] <= 0 && box[1] <= 0 && (long)box[0] + box[2] >= lm_level_side(image.texture->width, image.level) &&
           (long)box[1] + box[3] >= lm_level_side(image.texture->height, image.level);
}

/* GL draws only where all of a target's images are. */
static bool is_filled(const lm_recorded_target *target, lm_recorded_image image, lm_recorded_scissor scissor)
{
    for (size_t i = 0; i < target->color_count + 2; i++) {
        const lm_recorded_image other = i < target->color_count    ? target->color[i]
                                        : i == target->color_count ? target->depth
                                                                   : target->stencil;
        if (other.texture && !covers((GLint[]){0, 0, lm_level_side(other.texture->width, other.level),
                                               lm_level_side(other.texture->height, other.level)},
                                     image))
            return false;
    }
    return !scissor.on || covers(scissor.box, image);
}

static void add_written(const listing *work, const lm_recorded_target *target, lm_recorded_image image,
                        lm_recorded_scissor scissor, bool is_whole)
{
    if (image.texture)
        add_image(work, image, is_whole && is_filled(target, image, scissor) ? LM_REPLACES : LM_CHANGES);
}

static bool holds_stencil(const listing *work, lm_recorded_image image)
{
    return work->uses_stencil && image.texture->format->has_stencil;
}

static void add_clear(const listing *work, const lm_recorded_target *target, const lm_recorded_clear *clear)
{
    const bool *mask = clear->color_mask;
    for (size_t i = 0; i < target->color_count; i++)
        if (clear->has_color[i])
            add_written(work, target, target->color[i], clear->scissor, mask[0] && mask[1] && mask[2] && mask[3]);
    const bool has_all_stencil = clear->has_stencil && (clear->stencil[1] & UINT8_MAX) == UINT8_MAX;
    const lm_recorded_image depth = target->depth, stencil = target->stencil;
    const bool are_one =
        depth.texture == stencil.texture && depth.level == stencil.level && depth.layer == stencil.layer;
    if (depth.texture && (clear->has_depth || (are_one && clear->has_stencil)))
        add_written(work, target, depth, clear->scissor,
                    clear->has_depth && (!holds_stencil(work, depth) || (are_one && has_all_stencil)));
    if (stencil.texture && !are_one && clear->has_stencil)
        add_written(work, target, stencil, clear->scissor, has_all_stencil && !stencil.texture->format->has_depth);
}

/* Only a copy of one whole image onto another is known to leave nothing of it. */
static bool copies_whole(const lm_recorded_blit *blit, lm_recorded_image from, lm_recorded_image to)
{
    const GLint *source = blit->source, *destination = blit->destination;
    if (!from.texture || !to.texture || source[0] || source[1] || destination[0] || destination[1])
        return false;
    return source[2] == destination[2] && source[3] == destination[3] && covers(destination, to) &&
           source[2] == lm_level_side(from.texture->width, from.level) &&
           source[3] == lm_level_side(from.texture->height, from.level);
}

static void add_blit(const listing *work, const lm_recorded_target *target, const lm_recorded_blit *blit)
{
    const lm_recorded_target *from = blit->from;
    add_target(work, from, LM_READS);
    for (size_t i = 0; i < target->color_count && blit->mask & GL_COLOR_BUFFER_BIT; i++)
        add_written(work, target, target->color[i], blit->scissor,
                    copies_whole(blit, from->color[0], target->color[i]));
    if (!(blit->mask & (GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)))
        return;
    add_written(work, target, target->depth, blit->scissor,
                blit->mask & GL_DEPTH_BUFFER_BIT && copies_whole(blit, from->depth, target->depth) &&
                    !holds_stencil(work, target->depth));
    if (work->uses_stencil)
        add_image(work, target->stencil, LM_CHANGES);
}

static void add_mipmap(const listing *work, const lm_recorded_mipmap *mipmap)
{
    const lm_recorded_texture *texture = mipmap->texture;
    const size_t *first = &work->all->first[index_of(work, texture)];
    if (!is_split(texture) || texture->levels == 1 || mipmap->levels[0] > 0 ||
        mipmap->levels[1] < texture->levels - 1) {
        add_texture(work, texture, LM_CHANGES);
        return;
    }
    for (size_t part = first[0]; part < first[1]; part++)
        add(work, part, part + 1 == first[1] ? LM_REPLACES : LM_READS);
}

static void add_command(const listing *work, const lm_recorded_command *command)
{
    switch (command->op) {
    case LM_OP_UPLOAD:
        add_image(work, command->upload.image,
                  covers(command->upload.box, command->upload.image) ? LM_REPLACES : LM_CHANGES);
        break;
    case LM_OP_CLEAR:
        add_clear(work, command->target, command->clear);
        break;
    case LM_OP_DRAW:
        for (size_t i = 0; i < command->draw.textures.count; i++)
            add_texture(work, command->draw.textures.items[i].texture, LM_READS);
        add_target(work, command->target, LM_CHANGES);
        break;
    case LM_OP_BLIT:
        add_blit(work, command->target, &command->blit);
        break;
    case LM_OP_MIPMAP:
        add_mipmap(work, &command->mipmap);
        break;
    }
}

lm_recorded_parts lm_recorded_parts_of(lm_arena *arena, const lm_recording *recording)
{
    lm_recorded_parts all = {.recording = recording,
                             .first = LM_NEW(arena, size_t, recording->textures.count + 1),
                             .accesses = LM_NEW(arena, lm_accesses, recording->commands.count)};
    for (size_t i = 0; i < recording->textures.count; i++) {
        const lm_recorded_texture *texture = &recording->textures.items[i];
        for (GLint layer = 0; is_split(texture) && layer < texture->depth; layer++)
            *LM_PUSH(arena, all.parts) = (lm_texture_part){texture, 0, 1, layer};
        if (!is_split(texture) || texture->levels > 1)
            *LM_PUSH(arena, all.parts) = (lm_texture_part){texture, is_split(texture), texture->levels, -1};
        all.first[i + 1] = all.parts.count;
    }
    const lm_recorded_command *commands = recording->commands.items;
    bool uses_stencil = false;
    for (size_t i = 0; i < recording->commands.count; i++)
        uses_stencil |= commands[i].op == LM_OP_DRAW && commands[i].draw.state->stencil[0].function;
    for (size_t i = 0; i < recording->commands.count; i++)
        add_command(&(listing){arena, &all, &all.accesses[i], uses_stencil}, &commands[i]);
    return all;
}

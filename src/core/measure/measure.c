/* From options in CSS pixels to the report's `measures`. */
#include "core/measure/measure.h"

#include <string.h>

#include "core/base/map.h"
#include "core/base/vector.h"

double lm_css_to_pixels(double length, double pixel_ratio)
{
    const double product = length * pixel_ratio, nearest_half = round(2 * product) / 2;
    return fabs(product - nearest_half) < 1e-9 ? nearest_half : product;
}

/* Not yet cut to the picture. */
static lm_rect rect_in_pixels(lm_rect rect, double pixel_ratio)
{
    const double left = floor(lm_css_to_pixels(rect.x, pixel_ratio) + 0.5);
    const double top = floor(lm_css_to_pixels(rect.y, pixel_ratio) + 0.5);
    const double right = floor(lm_css_to_pixels(rect.x + rect.width, pixel_ratio) + 0.5);
    const double bottom = floor(lm_css_to_pixels(rect.y + rect.height, pixel_ratio) + 0.5);
    return (lm_rect){left, top, right - left, bottom - top};
}

static size_t edge_within(double edge, size_t size)
{
    return (size_t)lm_clamp(edge, 0, (double)size);
}

bool lm_box_from_rect(lm_image image, lm_rect rect, double pixel_ratio, lm_box *box)
{
    const lm_rect scaled = rect_in_pixels(rect, pixel_ratio);
    const size_t left = edge_within(scaled.x, image.width), right = edge_within(scaled.x + scaled.width, image.width);
    const size_t top = edge_within(scaled.y, image.height),
                 bottom = edge_within(scaled.y + scaled.height, image.height);
    if (left >= right || top >= bottom)
        return false;
    *box = (lm_box){left, top, right - left, bottom - top};
    return true;
}

static void add_values(lm_arena *arena, cJSON *object, lm_measure_list list, const void *values)
{
    for (size_t i = 0; i < list.count; i++)
        lm_json_add_number(arena, object, list.items[i].name,
                           *(const double *)((const char *)values + list.items[i].offset));
}

cJSON *lm_measures_to_json(lm_arena *arena, lm_measure_list list, const void *values)
{
    cJSON *object = lm_json_object(arena);
    add_values(arena, object, list, values);
    return object;
}

cJSON *lm_area_to_json(lm_arena *arena, const lm_area *area)
{
    return area->pixel_count ? lm_measures_to_json(arena, lm_area_measures, area) : lm_json_null(arena);
}

cJSON *lm_measure_ring_json(lm_arena *arena, lm_image image, lm_point center, double radius, double pixel_ratio)
{
    const lm_swatch ring = lm_measure_ring(image, center, lm_css_to_pixels(radius, pixel_ratio));
    if (ring.sample_count == 0)
        return lm_json_null(arena);
    cJSON *object = lm_json_object(arena);
    const double css_center[] = {center.x / pixel_ratio, center.y / pixel_ratio};
    lm_json_add(arena, object, "center", lm_json_numbers(arena, css_center, 2));
    lm_json_add_number(arena, object, "radius", radius);
    add_values(arena, object, lm_swatch_measures, &ring);
    return object;
}

static lm_point point_in_pixels(lm_point point, double pixel_ratio)
{
    return (lm_point){lm_css_to_pixels(point.x, pixel_ratio), lm_css_to_pixels(point.y, pixel_ratio)};
}

static const char *describe_size(lm_arena *arena, lm_image image, double pixel_ratio)
{
    if (pixel_ratio == 1)
        return lm_format(arena, "%zux%zu", image.width, image.height);
    return lm_format(arena, "%gx%g CSS pixels at a pixel ratio of %g", (double)image.width / pixel_ratio,
                     (double)image.height / pixel_ratio, pixel_ratio);
}

static bool choose_box(lm_arena *arena, lm_image image, const lm_measure_options *options, lm_box *box,
                       lm_warnings *warnings, lm_error *err)
{
    *box = lm_box_whole(image);
    if (!options->has_region)
        return true;
    const lm_rect asked = options->region, scaled = rect_in_pixels(asked, options->pixel_ratio);
    const char *region = lm_format(arena, "%g,%g,%g,%g", asked.x, asked.y, asked.width, asked.height);
    const char *size = describe_size(arena, image, options->pixel_ratio);
    if (!lm_box_from_rect(image, asked, options->pixel_ratio, box))
        return lm_fail(err, NULL, "a region is X,Y,WIDTH,HEIGHT, from the top left",
                       "the region %s holds no pixel of the picture, which is %s", region, size);
    if ((double)box->width < scaled.width || (double)box->height < scaled.height)
        LM_WARN(warnings, LM_WARNING_REGION_CROPPED, NULL,
                LM_FACT_NUMBERS("region", asked.x, asked.y, asked.width, asked.height),
                LM_FACT_NUMBER("width", (double)image.width / options->pixel_ratio),
                LM_FACT_NUMBER("height", (double)image.height / options->pixel_ratio),
                LM_FACT_NUMBER("pixelRatio", options->pixel_ratio));
    return true;
}

static void add_rings(lm_arena *arena, cJSON *measures, lm_image image, lm_box box, const lm_measure_options *options)
{
    static const size_t default_radius = LM_DEFAULT_RING_RADIUS;
    const size_t *radii = options->ring_count > 0 ? options->rings : &default_radius;
    const size_t count = options->ring_count > 0 ? options->ring_count : 1;
    const lm_point center =
        options->has_at ? point_in_pixels(options->at, options->pixel_ratio) : lm_brightest_pixel(image, box);
    lm_map added = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (lm_map_get(&added, &radii[i], sizeof radii[i]))
            continue;
        cJSON *ring = lm_measure_ring_json(arena, image, center, (double)radii[i], options->pixel_ratio);
        lm_json_add(arena, measures, lm_format(arena, "ring%zu", radii[i]), ring);
        lm_map_put(&added, &radii[i], sizeof radii[i], ring);
    }
}

cJSON *lm_measure_rings(lm_arena *arena, lm_image image, const lm_measure_options *options)
{
    cJSON *rings = lm_json_object(arena);
    add_rings(arena, rings, image, lm_box_whole(image), options);
    return rings;
}

static bool add_pixels(lm_arena *arena, cJSON *measures, lm_image image, const lm_measure_options *options,
                       lm_error *err)
{
    cJSON *list = lm_json_add(arena, measures, "pixels", lm_json_array(arena));
    for (size_t i = 0; i < options->pixel_count; i++) {
        const lm_point at = options->pixels[i], scaled = point_in_pixels(at, options->pixel_ratio);
        /* A ring of no radius is the pixel at its centre. */
        const lm_swatch color = lm_measure_ring(image, (lm_point){floor(scaled.x), floor(scaled.y)}, 0);
        if (color.sample_count == 0)
            return lm_fail(err, NULL, "pixels are counted from 0,0 at the top left",
                           "the pixel %g,%g is off the picture, which is %s", at.x, at.y,
                           describe_size(arena, image, options->pixel_ratio));
        cJSON *pixel = lm_json_append(list, lm_json_object(arena));
        lm_json_add(arena, pixel, "at", lm_json_numbers(arena, (double[]){at.x, at.y}, 2));
        add_values(arena, pixel, lm_swatch_measures, &color);
    }
    return true;
}

cJSON *lm_measure_image(lm_arena *arena, lm_image image, const lm_measure_options *options, lm_warnings *warnings,
                        lm_error *err)
{
    lm_box box;
    if (!choose_box(arena, image, options, &box, warnings, err))
        return NULL;
    const lm_area area = lm_measure_area(image, box, options->warm_threshold);
    cJSON *measures = lm_area_to_json(arena, &area);
    add_rings(arena, measures, image, box, options);
    if (options->pixel_count > 0 && !add_pixels(arena, measures, image, options, err))
        return NULL;
    return measures;
}

bool lm_is_ring_path(const char *path)
{
    if (!lm_text_starts_with(path, "ring"))
        return false;
    const char *radius = path + strlen("ring"), *end = radius + strspn(radius, "0123456789");
    return end > radius && (*end == '\0' || *end == '.');
}

bool lm_ring_center(const cJSON *measures, lm_point *center)
{
    const cJSON *ring = NULL;
    cJSON_ArrayForEach (ring, measures) {
        const cJSON *point = lm_is_ring_path(ring->string) ? lm_json_get(ring, "center") : NULL;
        if (point && cJSON_GetArraySize(point) == 2) {
            *center = (lm_point){point->child->valuedouble, point->child->next->valuedouble};
            return true;
        }
    }
    return false;
}

/* limits.h: the stated limits. Input past one is refused before memory or time is spent on it.
 * docs/limits.md states each of them, and a test keeps the two in step. */
#ifndef LM_CORE_BASE_LIMITS_H
#define LM_CORE_BASE_LIMITS_H

enum {
    LM_MAX_FILE_BYTES = 1024 * 1024 * 1024,
    LM_MAX_JSON_DEPTH = 512,
    LM_MAX_PICTURE_SIDE = 16384, /* pixels, read or rendered */
    LM_MAX_PICTURE_PIXELS = 8192 * 8192,
    LM_MAX_JPEG_SCANS = 100,     /* encoders write about ten; each costs a pass over the picture, however short */
    LM_MAX_EXR_CHANNELS = 256,   /* each is unpacked, though only four are used */
    LM_MAX_INCLUSION_DEPTH = 32, /* files that extend or hold each other */
    LM_MAX_OBJECTS = 500000,
    LM_MAX_OBJECT_DEPTH = 200,
    LM_MAX_INSTANCES = 2000000,    /* in a scene */
    LM_MAX_VERTICES = 30000000,    /* in a scene */
    LM_MAX_MODEL_MEGABYTES = 4096, /* of buffers, vertices and texels decoded from one glTF file */
    LM_MAX_TRIANGLES = 2000000000, /* in one shot, counting those of every instance */
    LM_MAX_TEXELS = 1 << 30,       /* of the pictures and gradients that a scene names */
    LM_MAX_LAYERS = 2048,          /* of a 3D or an array texture */
    LM_MAX_GRADIENT_SIDE = 4096,
    LM_MAX_CUBE_SIDE = 4096,        /* of a cube map's face, or the height of a panorama */
    LM_MAX_PREFILTERED_SIDE = 1024, /* the same where it is blurred; a panorama's width counts a quarter */
    LM_MAX_CLIPPING_PLANES = 64,    /* of a material, and as many of the renderer */
    LM_MAX_BLUR_SAMPLES = 256,      /* of a variance shadow map */
    LM_MAX_LIGHTS = 512,            /* directional, point, spot and area lights that are on at once */
    LM_MAX_LIGHT_MAPS = 8,
    LM_MAX_SHADOWS = 16,
    LM_MAX_SHADOW_TEXELS = 1 << 29, /* in one shot; a point light has six maps */
    LM_MAX_POST_PASSES = 64,
    LM_MAX_POST_STEPS = 128, /* draws of one exported pass */
    LM_MAX_BLOOM_LEVELS = 14,
    LM_MAX_POST_BUFFERS = 256,
    LM_MAX_POST_TEXELS = 1 << 29,   /* of the passes' own buffers */
    LM_MAX_OUTLINE_POINTS = 250000, /* in one shape, with its holes */
    LM_MAX_OUTLINE_HOLES = 5000,
    LM_MAX_OUTLINE_STEPS = 200000000, /* of the search that fills one */
    LM_MAX_RECORDED_INDEX_MEGABYTES = 256,
    LM_MAX_RECORDED_INDEX_VALUES = 20000000,
    LM_MAX_RECORDED_MEGABYTES = 4096, /* of a recording's data, and as many of its textures */
    LM_MAX_RECORDED_COMMANDS = 1000000,
    LM_MAX_RECORDED_TEXTURES = 50000,
    LM_MAX_RECORDED_PROGRAMS = 2000,
    LM_MAX_RECORDED_SHADER_BYTES = 1048576,
    LM_MAX_RECORDED_UNIFORM_NUMBERS = 65536, /* in one program */
    LM_MAX_RECORDED_VERTICES = 2000000000,   /* that all its draws take, counting those of every instance */
    LM_MAX_EXPRESSION_DEPTH = 200,
    LM_MAX_EXPRESSION_COST = 100000, /* operations in one evaluation, with the functions it calls */
    LM_MAX_SCENE_COST = 2000000000,  /* the same, for all of a scene's objects, instances and vertices */
    LM_MAX_DEPENDENCY_DEPTH = 500,   /* parameters, transforms and cameras that wait on each other */
    LM_MAX_EXPRESSION_ARGUMENTS = 16,
    LM_MAX_EXPRESSION_TEXT = 1024,  /* bytes in a string that an expression builds */
    LM_MAX_UNROLLED_LINES = 100000, /* of a shader */
    LM_MAX_PROBES = 10000,
    LM_MAX_RINGS = 1000,
    LM_MAX_OVERLAYS = 1000,
    LM_MAX_OVERLAY_LENGTH = 10000000, /* CSS pixels, as are blurs */
    LM_MAX_OVERLAY_BLUR = 1000,
    LM_MAX_OVERLAY_TEXT = 4096,                        /* bytes */
    LM_MAX_OVERLAY_PIXELS = 4 * LM_MAX_PICTURE_PIXELS, /* of all the shapes, shadows and blurs of one shot */
    LM_MAX_TRACED_PARTS = 4096,                        /* instances and primitives that are told apart at one pixel */
    LM_MAX_CACHE_MEGABYTES = 512,
    LM_MAX_RAW_CACHE_MEGABYTES = 128, /* from one process, or a long animation would push out all else */
    LM_MAX_ORDERS = 4096,
    LM_MAX_SHOTS = 100000,
    LM_MAX_JOBS = 1024,
    LM_MAX_TIMEOUT_SECONDS = 1000000,
    LM_MAX_SHARDS = 10000,
    LM_MAX_CANDIDATES = 100000, /* that one run, or one shard, of a search starts from */
    LM_MAX_SHARDED_CANDIDATES = 1000000,
    LM_MAX_VARIED = 8,
    LM_MAX_CONSTRAINTS = 32,
    LM_MAX_LOOKS = 1000, /* in a looks file, and as many saved beside it */
    LM_MAX_LEVELS = 256,
    LM_MAX_LOOK_PARAMS = 1000,
};

#endif

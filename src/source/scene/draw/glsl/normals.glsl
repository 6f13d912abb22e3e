// The normal after its normal map or bump map, in view space.
uniform vec2 lmNormalScale; // a bump map's scale is in x
#ifdef LM_OBJECT_SPACE_NORMALS
uniform mat3 normalMatrix;
#endif

// The directions in which u and v grow along the surface.
mat2x3 textureAxes(vec3 normal, vec2 uv) {
    #if defined(USE_TANGENT) && !defined(FLAT_SHADED)
    return mat2x3(normalize(vTangent), normalize(vBitangent));
    #else
    vec3 perX = cross(dFdy(-vViewPosition), normal), perY = cross(normal, dFdx(-vViewPosition));
    mat2x3 axes = outerProduct(perX, dFdx(uv)) + outerProduct(perY, dFdy(uv));
    float longest = max(dot(axes[0], axes[0]), dot(axes[1], axes[1]));
    return axes * (longest == 0.0 ? 0.0 : inversesqrt(longest));
    #endif
}

// Whether those are turned round on a back face.
float axesSign(float face) {
    #if defined(LM_BEFORE_MAP_TRANSFORMS) && !defined(USE_TANGENT)
    return face;
    #elif defined(DOUBLE_SIDED) && !(defined(FLAT_SHADED) && defined(LM_BEFORE_UNFLIPPED_TANGENTS))
    return face;
    #else
    return 1.0;
    #endif
}

#if defined(LM_NORMAL_MAP) && defined(LM_OBJECT_SPACE_NORMALS)
vec3 detailedNormal(vec3 normal, float face) {
    vec3 mapped = normalize(normalMatrix * (2.0 * texture(LM_NORMAL_MAP, LM_NORMAL_UV).xyz - 1.0));
    #if defined(FLIP_SIDED)
    return -mapped;
    #elif defined(DOUBLE_SIDED)
    return face * mapped;
    #else
    return mapped;
    #endif
}
#elif defined(LM_NORMAL_MAP)
vec3 detailedNormal(vec3 normal, float face) {
    vec3 mapped = 2.0 * texture(LM_NORMAL_MAP, LM_NORMAL_UV).xyz - 1.0;
    #ifdef LM_PACKED_NORMALS
    mapped.z = sqrt(max(1.0 - dot(mapped.xy, mapped.xy), 0.0));
    #endif
    vec2 tilt = mapped.xy * lmNormalScale * axesSign(face);
    return normalize(textureAxes(normal, LM_NORMAL_UV) * tilt + normal * mapped.z);
}
#elif defined(LM_BUMP_MAP)
// Mikkelsen's surface gradient, from the heights one pixel to the right and one up.
vec3 detailedNormal(vec3 normal, float face) {
    vec2 beside = vec2(texture(LM_BUMP_MAP, LM_BUMP_UV + dFdx(LM_BUMP_UV)).r,
                       texture(LM_BUMP_MAP, LM_BUMP_UV + dFdy(LM_BUMP_UV)).r);
    vec2 rise = lmNormalScale.x * (beside - texture(LM_BUMP_MAP, LM_BUMP_UV).r);
    vec3 alongX = dFdx(-vViewPosition), alongY = dFdy(-vViewPosition);
    #ifndef LM_BEFORE_UNIT_BUMPS
    alongX = normalize(alongX);
    alongY = normalize(alongY);
    #endif
    mat2x3 slopes = mat2x3(cross(alongY, normal), cross(normal, alongX));
    float area = face * dot(alongX, slopes[0]);
    return normalize(abs(area) * normal - sign(area) * (slopes * rise));
}
#else
vec3 detailedNormal(vec3 normal, float face) { return normal; }
#endif

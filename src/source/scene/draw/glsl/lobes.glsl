// What MeshPhysicalMaterial adds to the standard lobe. Each prepares itself for the pixel, from its values and maps.
#ifdef LM_CLEARCOAT
// A second GGX lobe, of a colourless varnish with a normal of its own.
uniform float lm_clearcoat, lm_clearcoat_roughness;
uniform vec2 lmCoatNormalScale;
vec3 coatFacing, coatLight;
float coat, coatRoughness, coatEyeCosine;

void prepareCoat(vec3 plainNormal, float face, float curvature) {
    coat = lm_clearcoat;
    coatRoughness = lm_clearcoat_roughness;
    coatFacing = plainNormal;
    #ifdef LM_CLEARCOAT_MAP
    coat *= texture(LM_CLEARCOAT_MAP, LM_CLEARCOAT_UV).r;
    #endif
    #ifdef LM_CLEARCOAT_ROUGHNESS_MAP
    coatRoughness *= texture(LM_CLEARCOAT_ROUGHNESS_MAP, LM_CLEARCOAT_ROUGHNESS_UV).g;
    #endif
    #ifdef LM_CLEARCOAT_NORMAL_MAP
    vec3 mapped = 2.0 * texture(LM_CLEARCOAT_NORMAL_MAP, LM_CLEARCOAT_NORMAL_UV).xyz - 1.0;
    vec2 tilt = mapped.xy * lmCoatNormalScale * axesSign(face);
    coatFacing = normalize(textureAxes(plainNormal, LM_CLEARCOAT_NORMAL_UV) * tilt + plainNormal * mapped.z);
    #endif
    coat = saturate(coat);
    coatRoughness = min(max(coatRoughness, 0.0525) + curvature, 1.0);
    coatEyeCosine = saturate(dot(coatFacing, toEye));
    coatLight = vec3(0.0);
}

void receiveOnCoat(vec3 toLight, vec3 light) {
    vec3 halfway = normalize(toLight + toEye);
    float cosine = saturate(dot(coatFacing, toLight));
    float lobe = ggx(coatRoughness, saturate(dot(coatFacing, halfway)), cosine, coatEyeCosine);
    coatLight += (cosine * lobe * F_Schlick(0.04, 1.0, saturate(dot(toEye, halfway)))) * light;
}

vec3 underCoat(vec3 light) { return light * (1.0 - coat * F_Schlick(0.04, 1.0, coatEyeCosine)) + coat * coatLight; }
#endif

#ifdef LM_SHEEN
// Estevez and Kulla's "Charlie" distribution, with Neubelt and Pettineo's visibility.
uniform vec3 lmSheen;
uniform float lm_sheen_roughness;
vec3 sheenColor, sheenLight;
float sheenRoughness, sheenEyeAlbedo;

// Fits to the lobe's integral over all directions.
float sheenAlbedo(float cosine) {
    #ifdef LM_BEFORE_CONSERVED_LOBES
    vec3 powers = vec3(pow2(sheenRoughness), sheenRoughness, 1.0);
    vec2 fit = sheenRoughness < 0.25 ? powers * mat2x3(-339.2, 161.4, -25.9, 44.0, -23.7, 3.26)
                                     : powers * mat2x3(-8.48, 14.3, -9.95, 1.97, -3.27, 0.72);
    return PI * saturate(RECIPROCAL_PI * (exp(fit.x * cosine + fit.y) + 0.1 * max(sheenRoughness - 0.25, 0.0)));
    #else
    vec4 powers = vec4(1.0, sheenRoughness, pow2(sheenRoughness), 1.0 / (sheenRoughness + 0.1));
    vec2 fit = powers * mat2x4(-1.9362, 1.0678, 0.4573, -0.8469, -0.6014, 0.5538, -0.467, -0.1255);
    return saturate(exp(fit.x * cosine + fit.y));
    #endif
}

void prepareSheen() {
    sheenColor = lmSheen;
    #ifdef LM_BEFORE_CONSERVED_LOBES
    sheenRoughness = clamp(lm_sheen_roughness, 0.07, 1.0);
    #else
    sheenRoughness = clamp(lm_sheen_roughness, 0.0001, 1.0);
    #endif
    #ifdef LM_SHEEN_COLOR_MAP
    sheenColor *= LM_SHEEN_COLOR_DECODED(texture(LM_SHEEN_COLOR_MAP, LM_SHEEN_COLOR_UV)).rgb;
    #endif
    #ifdef LM_SHEEN_ROUGHNESS_MAP
    sheenRoughness *= texture(LM_SHEEN_ROUGHNESS_MAP, LM_SHEEN_ROUGHNESS_UV).a;
    #endif
    sheenEyeAlbedo = sheenAlbedo(eyeCosine);
    sheenLight = vec3(0.0);
}

// The share of light that goes on to the layers below. Older releases take a fixed share of all, at the end.
float pastSheen(float albedo) {
    #ifdef LM_BEFORE_CONSERVED_LOBES
    return 1.0;
    #else
    return 1.0 - max3(sheenColor) * albedo;
    #endif
}

float receiveOnSheen(vec3 toLight, float cosine, vec3 light) {
    float sharpness = 1.0 / pow2(sheenRoughness);
    float sine2 = max(1.0 - pow2(saturate(dot(facing, normalize(toLight + toEye)))), 1.0 / 128.0);
    float fibres = (2.0 + sharpness) * pow(sine2, 0.5 * sharpness) * RECIPROCAL_PI2;
    sheenLight += (cosine * fibres * saturate(0.25 / (cosine + eyeCosine - cosine * eyeCosine))) * light * sheenColor;
    return pastSheen(max(sheenEyeAlbedo, sheenAlbedo(cosine)));
}

vec3 underSheen(vec3 light) {
    #ifdef LM_BEFORE_CONSERVED_LOBES
    light *= 1.0 - 0.157 * max3(sheenColor);
    #endif
    return light + sheenLight;
}
#endif

#ifdef LM_IRIDESCENCE
// Belcour and Barla's thin film, to the second order of its series.
uniform float lm_iridescence, lm_iridescence_ior;
uniform vec2 lm_iridescence_thickness_range;
vec3 filmOnNonMetal, filmOnMetal;
float film;

// The Fourier transform of the eye's three curves, as Gaussians, in linear sRGB. `path` is in nanometres.
vec3 interference(float path, vec3 shift) {
    const vec4 heights = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.747e-14) / 1.0685e-7;
    const vec4 middles = vec4(1.681e6, 1.7953e6, 2.2084e6, 2.2399e6), widths = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 fromXyz = mat3(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.041556, 1.0572252);
    float phase = PI2 * 1e-9 * path;
    vec4 bells = heights * sqrt(PI2 * widths) * cos(middles * phase + shift.xyzx) * exp(-phase * phase * widths);
    return fromXyz * vec3(bells.x + bells.w, bells.yz);
}

vec3 filmOver(vec3 baseF0, float thickness) {
    float index = mix(1.0, lm_iridescence_ior, smoothstep(0.0, 0.03, thickness));
    float cosine2 = 1.0 - (1.0 - pow2(eyeCosine)) / pow2(index), inside = sqrt(cosine2);
    vec3 root = sqrt(clamp(baseF0, 0.0, 0.9999)), baseIndex = (1.0 + root) / (1.0 - root);
    float atTop = F_Schlick(pow2((index - 1.0) / (index + 1.0)), 1.0, eyeCosine);
    vec3 atBase = F_Schlick(pow2((baseIndex - index) / (baseIndex + index)), 1.0, inside);
    vec3 shift = PI * (float(index >= 1.0) + vec3(lessThan(baseIndex, vec3(index))));
    vec3 roundTrip = clamp(atTop * atBase, 1e-5, 0.9999), returned = pow2(1.0 - atTop) * atBase / (1.0 - roundTrip);
    float path = 2.0 * index * thickness * inside;
    vec3 waves = sqrt(roundTrip) * interference(path, shift) + roundTrip * interference(2.0 * path, 2.0 * shift);
    return cosine2 < 0.0 ? vec3(1.0) : max(atTop + returned + 2.0 * (returned - 1.0 + atTop) * waves, 0.0);
}

void prepareFilm() {
    float thickness = lm_iridescence_thickness_range.y;
    film = lm_iridescence;
    #ifdef LM_IRIDESCENCE_MAP
    film *= texture(LM_IRIDESCENCE_MAP, LM_IRIDESCENCE_UV).r;
    #endif
    #ifdef LM_IRIDESCENCE_THICKNESS_MAP
    thickness = mix(lm_iridescence_thickness_range.x, thickness,
                    texture(LM_IRIDESCENCE_THICKNESS_MAP, LM_IRIDESCENCE_THICKNESS_UV).g);
    #endif
    film = thickness == 0.0 ? 0.0 : saturate(film);
    filmOnNonMetal = filmOver(nonMetalF0, thickness);
    filmOnMetal = filmOver(metalF0, thickness);
}
#endif

#ifdef LM_ANISOTROPY
// GGX that is rougher along one direction, as KHR_materials_anisotropy has it.
uniform vec2 lmBrush; // that direction in the texture's axes, with the strength as its length
vec3 alongBrush, acrossBrush;
float brushStrength;

void prepareBrush(vec3 plainNormal, float face) {
    vec2 brush = lmBrush;
    #ifdef LM_ANISOTROPY_MAP
    vec3 mapped = texture(LM_ANISOTROPY_MAP, LM_ANISOTROPY_UV).rgb;
    brush = mat2(brush, -brush.y, brush.x) * normalize(2.0 * mapped.rg - 1.0) * mapped.b;
    #endif
    #if defined(LM_NORMAL_MAP)
    mat2x3 axes = textureAxes(plainNormal, LM_NORMAL_UV) * axesSign(face);
    #elif defined(LM_CLEARCOAT_NORMAL_MAP)
    mat2x3 axes = textureAxes(plainNormal, LM_CLEARCOAT_NORMAL_UV) * axesSign(face);
    #else
    mat2x3 axes = textureAxes(plainNormal, lmPlainUv) * axesSign(face);
    #endif
    brushStrength = length(brush);
    brush = brushStrength == 0.0 ? vec2(1.0, 0.0) : brush / brushStrength;
    brushStrength = saturate(brushStrength);
    alongBrush = axes * brush;
    acrossBrush = axes * vec2(-brush.y, brush.x);
}

float brushedGgx(vec3 toLight, vec3 halfway, float lightCosine) {
    vec2 alphas = vec2(mix(pow2(roughness), 1.0, pow2(brushStrength)), pow2(roughness));
    mat2x3 axes = mat2x3(alongBrush, acrossBrush);
    float masking = lightCosine * length(vec3(alphas * (toEye * axes), eyeCosine))
                  + eyeCosine * length(vec3(alphas * (toLight * axes), lightCosine));
    float visibility = 0.5 / max(masking, EPSILON), area = alphas.x * alphas.y;
    #ifdef LM_BEFORE_CONSERVED_LOBES
    visibility = saturate(visibility);
    #endif
    vec3 spread = vec3(alphas.yx * (halfway * axes), area * saturate(dot(facing, halfway)));
    return visibility * RECIPROCAL_PI * area * pow2(area / dot(spread, spread));
}

// The normal that reflects an environment much as the stretched lobe would.
vec3 bentNormal() {
    vec3 bent = normalize(cross(cross(acrossBrush, toEye), acrossBrush));
    return normalize(mix(bent, facing, pow4(1.0 - brushStrength * (1.0 - roughness))));
}
#endif

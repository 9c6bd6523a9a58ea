// Shrinks a supersampled picture, outlines it, and makes the palette's SHADOW key see-through.
shader_type canvas_item;
render_mode blend_disabled;

uniform int samples;
// In samples; 0 for none.
uniform float outline;

const vec4 SHADOW = vec4(0.08, 0.1, 0.2, 0.22);
const vec3 OUTLINE_SHADE = vec3(0.45, 0.47, 0.55);

bool is_shadow(vec4 texel) {
	return distance(texel.rgb, vec3(1.0, 0.0, 1.0)) < 0.1;
}

vec4 developed(sampler2D picture, ivec2 at) {
	vec4 texel = texelFetch(picture, at, 0);
	if (texel.a > 0.5 && !is_shadow(texel)) {
		return texel;
	}
	for (int spoke = 0; spoke < 12 && outline > 0.0; spoke++) {
		float angle = float(spoke) * TAU / 12.0;
		ivec2 beside = at + ivec2(round(vec2(cos(angle), sin(angle)) * outline));
		vec4 near = texelFetch(picture, clamp(beside, ivec2(0), textureSize(picture, 0) - 1), 0);
		if (near.a > 0.5 && !is_shadow(near)) {
			return vec4(near.rgb * OUTLINE_SHADE, 1.0);
		}
	}
	return is_shadow(texel) ? SHADOW : texel;
}

void fragment() {
	ivec2 first = ivec2(UV * vec2(textureSize(TEXTURE, 0))) / samples * samples;
	vec4 sum = vec4(0.0);
	for (int index = 0; index < samples * samples; index++) {
		vec4 texel = developed(TEXTURE, first + ivec2(index % samples, index / samples));
		sum += vec4(texel.rgb * texel.a, texel.a);
	}
	COLOR = vec4(sum.rgb / max(sum.a, 0.001), sum.a / float(samples * samples));
}

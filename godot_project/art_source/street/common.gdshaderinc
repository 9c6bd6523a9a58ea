float dice(vec2 seed) {
	vec3 mixed = fract(seed.xyx * vec3(0.1031, 0.1137, 0.0973));
	mixed += dot(mixed, mixed.yzx + 19.19);
	return fract((mixed.x + mixed.y) * mixed.z);
}

vec3 linear(vec3 color) {
	return color * (color * (color * 0.3053 + 0.6822) + 0.0125);
}

// The Compatibility renderer takes sRGB, and bends what is brighter than white.
vec3 encoded(vec3 light) {
	vec3 bright = pow(max(light, vec3(1.0)), vec3(0.385));
	return max(1.055 * pow(min(light, vec3(1.0)), vec3(0.4167)) - 0.055, vec3(0.0)) * bright;
}

// One number for each placed piece, which stays when the map's origin moves.
float piece_seed(mat4 model) {
	vec3 cell = (city_to_cells * model[3]).xyz;
	return dice(mod(floor(cell.xz + 0.25), 256.0) * 7.0 + floor(cell.y * 8.0 + 0.3) * vec2(3.1, 5.7));
}

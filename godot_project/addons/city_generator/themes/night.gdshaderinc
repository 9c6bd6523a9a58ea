// Include this in a spatial shader, and each 3D map sets these uniforms on its own copy of the material.

// The map's `night`.
uniform float city_night : hint_range(0.0, 1.0) = 0.0;
// Below 1 where the renderer would turn pale colours white. Multiply the albedo by it.
uniform float city_dimming = 1.0;
// From a global position to cells. Changing the map's `origin_cell` moves the result by multiples of 256 alone.
uniform mat4 city_to_cells = mat4(1.0);
// For each cell, its two nearest street lamps and its shop windows. It has 256 rows for each camera that is far from the others.
uniform highp sampler2D city_lamps : hint_default_transparent, filter_nearest;

// `windows` holds the middle of a road cell, and a bit for each side that has a shop window.
float city_window_light(vec3 place, vec4 windows) {
	vec3 offset = place - windows.xyz;
	if (windows.w == 0.0 || max(abs(offset.x), abs(offset.z)) > 0.5) {
		return 0.0;
	}
	vec4 is_lit = vec4((ivec4(int(windows.w)) >> ivec4(0, 1, 2, 3)) & ivec4(1));
	vec4 nearness = max(vec4(-offset.z, offset.x, offset.z, -offset.x) * 2.0, 0.0);
	vec4 abreast = 1.0 - smoothstep(0.25, 0.5, abs(offset.xzxz));
	return 1.4 * dot(is_lit * abreast, nearness * nearness) * (1.0 - smoothstep(0.1, 0.3, offset.y));
}

// The linear light that the street lamps and shop windows throw on a surface. `place` is in cells.
vec3 city_lamp_light(vec3 place, vec3 normal) {
	if (city_night == 0.0) {
		return vec3(0.0);
	}
	ivec2 cell = ivec2(floor(place.xz)) & ivec2(255);
	float most = 0.0;
	for (int top = 0; top + 256 <= textureSize(city_lamps, 0).y; top += 256) {
		float light = city_window_light(place, texelFetch(city_lamps, ivec2(cell.x * 3 + 2, top + cell.y), 0));
		for (int nearest = 0; nearest < 2; nearest++) {
			vec4 lamp = texelFetch(city_lamps, ivec2(cell.x * 3 + nearest, top + cell.y), 0);
			vec3 way = lamp.xyz - place;
			float squared = dot(way, way) + 0.001;
			vec3 towards = way * inversesqrt(squared);
			float fade = clamp(1.0 - squared / (1.5 * 1.5), 0.0, 1.0);
			float cone = 0.25 + 0.75 * smoothstep(-0.3, 0.6, towards.y);
			light += lamp.w * fade * fade * cone * max(0.8 * dot(normal, towards) + 0.2, 0.0) / (0.22 + squared);
		}
		most = max(most, light);
	}
	return vec3(1.0, 0.66, 0.33) * most * city_night;
}

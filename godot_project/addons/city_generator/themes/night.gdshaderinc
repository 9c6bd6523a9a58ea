// Include this in a spatial shader, and each 3D map sets these uniforms on its own copy of the material.

// The map's `night`.
uniform float city_night : hint_range(0.0, 1.0) = 0.0;
// From a global position to cells. Changing the map's `origin_cell` moves the result by multiples of 256 alone.
uniform mat4 city_to_cells = mat4(1.0);
// The two nearest street lamps of each cell. It has 256 rows for each camera that is far from the others.
uniform highp sampler2D city_lamps : hint_default_transparent, filter_nearest;

// The linear light that the street lamps throw on a surface. `place` is in cells.
vec3 city_lamp_light(vec3 place, vec3 normal) {
	if (city_night == 0.0) {
		return vec3(0.0);
	}
	ivec2 cell = ivec2(floor(place.xz)) & ivec2(255);
	float most = 0.0;
	for (int top = 0; top + 256 <= textureSize(city_lamps, 0).y; top += 256) {
		float light = 0.0;
		for (int nearest = 0; nearest < 2; nearest++) {
			vec4 lamp = texelFetch(city_lamps, ivec2(cell.x * 2 + nearest, top + cell.y), 0);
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

// The default theme after dark, or dimmed. UV.x is 1 on windows and 2 on lamps, and UV.y tells windows apart.
shader_type spatial;
render_mode specular_disabled;

#include "res://addons/city_generator/themes/night.gdshaderinc"
#include "res://art_source/street/common.gdshaderinc"

varying vec3 place;
varying vec3 facing;
varying flat vec3 glow;

void vertex() {
	place = (city_to_cells * MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = normalize((city_to_cells * MODEL_MATRIX * vec4(NORMAL, 0.0)).xyz);
	float luck = dice(vec2(piece_seed(MODEL_MATRIX) * 900.0, UV.y * 90.0 + floor(facing.x * 3.0 + facing.z * 7.0 + 0.5)));
	vec3 room = mix(vec3(1.0, 0.55, 0.2), vec3(1.0, 0.82, 0.5), fract(luck * 17.0));
	glow = UV.x > 1.5 ? vec3(3.0, 2.2, 1.2) : room * UV.x * smoothstep(luck, luck + 0.02, city_night * 0.55);
}

void fragment() {
	vec3 albedo = linear(COLOR.rgb);
	vec3 light = glow * city_night + 0.6 * albedo * city_lamp_light(place, facing);
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb * city_dimming : albedo;
	EMISSION = OUTPUT_IS_SRGB ? encoded(light) : light;
	ROUGHNESS = 1.0;
}

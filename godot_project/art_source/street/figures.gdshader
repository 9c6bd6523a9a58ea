// Cars and people. UV.x is a part of figures.gd, and UV.y is how far a corner swings. INSTANCE_CUSTOM holds the stride,
// the speed, whether it brakes, and a random number.
shader_type spatial;

#include "res://addons/city_generator/themes/night.gdshaderinc"
#include "res://art_source/street/common.gdshaderinc"

uniform sampler2D paints : filter_nearest;

varying vec3 place;
varying vec3 facing;
varying flat vec3 color;
varying flat vec3 glow;

void vertex() {
	int part = int(UV.x + 0.5);
	VERTEX.z += UV.y * sin(INSTANCE_CUSTOM.x * TAU) * min(INSTANCE_CUSTOM.y * 20.0, 1.0);
	place = (city_to_cells * MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = normalize((city_to_cells * MODEL_MATRIX * vec4(NORMAL, 0.0)).xyz);
	vec3 paint = textureLod(paints, vec2(INSTANCE_CUSTOM.w, 0.5), 0.0).rgb;
	color = linear(COLOR.rgb * (part == 2 || part >= 7 ? paint : vec3(1.0)));
	glow = part == 3 ? vec3(5.0, 4.4, 3.0) * city_night : vec3(0.0);
	glow += part == 4 ? vec3(1.0, 0.02, 0.01) * (0.6 * city_night + 2.0 * INSTANCE_CUSTOM.z) : vec3(0.0);
}

void fragment() {
	vec3 light = glow + color * city_lamp_light(place, facing);
	ALBEDO = OUTPUT_IS_SRGB ? encoded(color) * city_dimming : color;
	EMISSION = OUTPUT_IS_SRGB ? encoded(light) : light;
	ROUGHNESS = 0.6;
	SPECULAR = 0.25;
}

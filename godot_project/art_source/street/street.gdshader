// The one material of the street theme. UV2.x is a finish of finish.gd. For a window or a sign, UV is in metres from
// its middle and UV2.y holds its size. For the rest, UV2.y holds the colour that no tint has changed.
shader_type spatial;

#include "res://addons/city_generator/themes/night.gdshaderinc"
#include "res://art_source/street/common.gdshaderinc"
#include "res://art_source/street/patterns.gdshaderinc"
#include "res://art_source/street/windows.gdshaderinc"

uniform sampler2D noise : filter_linear_mipmap, repeat_enable;
uniform sampler2D shop_names : filter_linear_mipmap, repeat_disable;

varying vec3 place;
varying vec3 facing;
varying vec3 sight;
// The colour, and for a wall what it is built of.
varying flat vec4 paint;
// The finish, a number of its own, and half the size.
varying flat vec4 facts;

const vec3 PAINTS[8] = {
	vec3(0.55, 0.13, 0.13), vec3(0.1, 0.33, 0.26), vec3(0.12, 0.22, 0.42), vec3(0.17, 0.18, 0.2),
	vec3(0.76, 0.42, 0.14), vec3(0.15, 0.45, 0.5), vec3(0.38, 0.16, 0.3), vec3(0.36, 0.46, 0.27)
};

void vertex() {
	mat4 to_cells = city_to_cells * MODEL_MATRIX;
	place = (to_cells * vec4(VERTEX, 1.0)).xyz;
	facing = normalize((to_cells * vec4(NORMAL, 0.0)).xyz);
	sight = place - (city_to_cells * INV_VIEW_MATRIX[3]).xyz;
	// A bake needs UV2 for its lightmap, and moves these to CUSTOM0.
	vec2 numbers = CUSTOM0.z > 0.5 ? CUSTOM0.xy : UV2;
	int finish = int(numbers.x + 0.5);
	int bits = int(numbers.y + 0.25);
	float seed = piece_seed(MODEL_MATRIX);
	vec3 color = vec3(ivec3(bits >> 14, bits >> 7, bits) & ivec3(127)) / 127.0;
	if (finish == WALL || finish == TILES || finish == OFFICE_GLASS) {
		color = COLOR.rgb;
	} else if (finish == HOUSE_PAINT) {
		color = PAINTS[int(dice(floor(COLOR.rg * 97.0)) * 7.99)] + 0.06;
	} else if (finish == SHOP_PAINT || finish == AWNING || finish == SHOP_SIGN) {
		color = PAINTS[int(seed * 7.99)];
	} else if (finish == LEAVES) {
		color *= mix(vec3(0.8, 0.92, 0.95), vec3(1.3, 1.12, 0.85), seed * seed);
	}
	if (finish >= SASH) {
		seed = dice(vec2(seed * 900.0, float(bits >> 16) * 13.0 + floor(facing.x * 3.0 + facing.z * 7.0 + 0.5)));
	}
	paint = vec4(linear(color), COLOR.a);
	facts = vec4(float(finish), seed, vec2(ivec2(bits >> 8, bits) & ivec2(255)) / 50.0);
}

void fragment() {
	int finish = int(facts.x + 0.5);
	vec3 normal = normalize(facing);
	vec3 metres = place * 10.0;
	bool is_level = abs(normal.y) > 0.95;
	vec3 across = is_level ? vec3(1.0, 0.0, 0.0) : normalize(vec3(normal.z, 0.0, -normal.x));
	vec2 at = is_level ? metres.xz : vec2(abs(normal.x) > abs(normal.z) ? metres.z : metres.x, metres.y);
	// Foliage is shaded round, so its normal does not tell which way a face lies.
	vec3 lie = abs(normalize(cross(dFdx(metres), dFdy(metres))));
	if (finish == LEAVES || finish == SOIL || finish == GRASS) {
		at = lie.y > 0.65 ? metres.xz : (lie.x > lie.z ? metres.zy : metres.xy);
	}
	// Not from `at`, which jumps where a round surface turns from one axis to the next.
	vec3 pixel = fwidth(metres);
	vec2 blur = max(is_level ? pixel.xz : vec2(max(pixel.x, pixel.z), pixel.y), vec2(0.001));
	float level = log2(length(blur) * 0.5);
	vec3 broad = textureLod(noise, at / 160.0, level - 1.3).rgb;
	vec3 fine = textureLod(noise, at / 8.0 + (finish == WATER ? vec2(TIME * 0.01) : vec2(0.0)), level + 3.0).rgb;
	vec3 grain = textureLod(noise, at / 1.25, level + 5.7).rgb;

	Look look = Look(paint.rgb, vec3(0.0), 0.92, 0.0);
	if (finish == SHOP_SIGN) {
		vec2 spot = UV / vec2(4.0 * facts.w, -facts.w) * 0.5 + 0.5;
		float row = floor(facts.y * 15.99);
		float fineness = log2(max(blur.x, blur.y) * 20.0 / facts.w);
		float letters = textureLod(shop_names, vec2(spot.x, (spot.y + row) / 16.0), min(fineness, 3.0)).r;
		letters *= inside(spot - 0.5, vec2(0.49), vec2(0.01));
		look.albedo = mix(paint.rgb, vec3(0.9, 0.82, 0.6), letters);
		look.glow = (paint.rgb * 0.15 + letters * (vec3(1.3, 1.0, 0.7) + 2.5 * paint.rgb / (0.02 + length(paint.rgb)))) * city_night;
	} else if (finish >= SASH) {
		vec3 ray = normalize(sight);
		ray = vec3(dot(ray, across), ray.y, max(-dot(ray, normal), 0.02));
		look = window(finish, UV, facts.zw, ray, blur, facts.y, paint.rgb);
	} else if (finish == WATER) {
		vec2 ripple = fine.rg * 0.4 + textureLod(noise, at / 40.0 - TIME * 0.004, level + 0.7).rg - 0.7;
		NORMAL = normalize(NORMAL + (VIEW_MATRIX * vec4(ripple.x, 0.0, ripple.y, 0.0)).xyz * 0.22);
		look.albedo *= 0.8 + 0.4 * broad.r;
		look.roughness = 0.12;
	} else if (finish == LAMP) {
		look.glow = paint.rgb * vec3(6.0, 4.4, 2.4) * city_night;
	} else if (finish == GLOW) {
		look = Look(vec3(0.0), paint.rgb * 2.2, 1.0, 0.0);
	} else {
		look.albedo = pattern(finish, paint, at, UV.y, blur, broad, fine, grain);
	}
	vec3 light = look.glow + look.albedo * (1.0 - look.metal) * city_lamp_light(place, normal);
	ALBEDO = OUTPUT_IS_SRGB ? encoded(look.albedo) * city_dimming : look.albedo;
	EMISSION = OUTPUT_IS_SRGB ? encoded(light) : light;
	ROUGHNESS = look.roughness;
	METALLIC = look.metal;
	SPECULAR = look.roughness < 0.5 ? 0.5 : 0.15;
}

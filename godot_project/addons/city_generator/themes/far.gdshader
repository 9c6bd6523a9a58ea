// Paints the simple shapes of far squares. On a wall the colour's alpha is 1, and UV counts windows and floors.
shader_type spatial;
render_mode specular_disabled;

uniform float city_night : hint_range(0.0, 1.0) = 0.0;
uniform float city_dimming = 1.0;

varying flat float wall_number;

void vertex() {
	wall_number = dot(COLOR.rgb, vec3(131.0, 71.0, 37.0)) + dot(NORMAL, vec3(5.0, 0.0, 11.0));
}

void fragment() {
	// Windows that are smaller than a pixel would shimmer, so they fade to their average.
	float sharpness = 1.0 - smoothstep(0.25, 0.7, max(fwidth(UV.x), fwidth(UV.y)));
	vec2 inside = 1.0 - smoothstep(vec2(0.3, 0.24) - fwidth(UV), vec2(0.3, 0.24) + fwidth(UV), abs(fract(UV) - 0.5));
	float window = mix(0.29, inside.x * inside.y, sharpness);
	vec3 color = COLOR.rgb * mix(vec3(1.0), mix(vec3(1.15, 1.13, 1.1), vec3(0.5, 0.58, 0.7), window), COLOR.a);
	ALBEDO = OUTPUT_IS_SRGB ? color * city_dimming : pow(color, vec3(2.2));
	float chance = fract(sin(dot(floor(UV), vec2(12.99, 78.23)) + wall_number) * 4375.85);
	float lit = mix(0.4, step(chance, 0.4), sharpness);
	EMISSION = vec3(1.0, 0.75, 0.42) * city_night * COLOR.a * window * lit;
	ROUGHNESS = 1.0;
}

// A sky with clouds, a sun and stars. It does not use TIME, so its reflections are worked out only when it changes.
shader_type sky;

uniform vec3 zenith : source_color;
uniform vec3 horizon : source_color;
uniform vec3 cloud : source_color;
uniform vec3 sun_color : source_color;
uniform vec3 to_sun;
uniform float stars;

float dice(vec2 at) {
	vec3 mixed = fract(at.xyx * 0.1031);
	mixed += dot(mixed, mixed.yzx + 33.33);
	return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 share = smoothstep(0.0, 1.0, fract(at));
	float low = mix(dice(cell), dice(cell + vec2(1.0, 0.0)), share.x);
	return mix(low, mix(dice(cell + vec2(0.0, 1.0)), dice(cell + 1.0), share.x), share.y);
}

void sky() {
	float height = max(EYEDIR.y, 0.0);
	float nearness = max(dot(EYEDIR, to_sun), 0.0);
	vec3 color = mix(zenith, horizon, pow(1.0 - height, 4.0));
	color += sun_color * (0.25 * pow(nearness, 12.0) * smoothstep(0.0, 0.08, height) + 3.0 * smoothstep(0.9994, 0.9996, nearness));
	vec2 field = EYEDIR.xz / (1.0 + height) * 170.0;
	color += stars * height * step(0.975, dice(floor(field))) * (1.0 - smoothstep(0.05, 0.3, length(fract(field) - 0.5)));
	vec2 at = EYEDIR.xz / (height + 0.18) * 1.7 + 7.0;
	float vapour = 0.54 * noise(at) + 0.27 * noise(at * 2.3) + 0.13 * noise(at * 5.1) + 0.06 * noise(at * 11.7);
	vec3 shaded = mix(cloud, mix(cloud, zenith, 0.4), smoothstep(0.62, 0.82, vapour));
	color = mix(color, shaded, smoothstep(0.53, 0.68, vapour) * smoothstep(0.02, 0.2, height));
	// What glass mirrors from below the horizon stands for the town.
	COLOR = AT_CUBEMAP_PASS ? color * mix(0.45, 1.0, smoothstep(-0.15, 0.05, EYEDIR.y)) : color;
}

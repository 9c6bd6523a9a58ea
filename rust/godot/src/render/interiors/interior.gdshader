// Rooms and tunnels. Their lamps are worked out here, one in the middle of each cell, so they need no lights and look
// the same on every renderer. The sun does not reach in, but any other light does.
shader_type spatial;
render_mode ambient_light_disabled, fog_disabled, specular_disabled;

const int PLANKS = 1;
const int TILES = 2;
const int BRICKS = 3;
const int CONCRETE = 4;
const int WATER = 5;
const int LAMP = 6;
const int VEIL = 7;

// In cells.
varying vec3 place;
varying vec3 facing;
varying float away;

void vertex() {
	place = VERTEX;
	facing = NORMAL;
	away = length((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz) / length(MODELVIEW_MATRIX[0].xyz);
	if (int(UV2.x + 0.5) == VEIL && away < 6.5) {
		VERTEX.y = -2.0;
	}
}

float chance(vec2 at) {
	vec2 small = fract(at * vec2(0.1731, 0.2917)) * 37.0;
	return fract(small.x * small.y * 1.37 + small.x * 3.1 + small.y * 0.7);
}

float clouds(vec2 at) {
	vec2 corner = floor(at);
	vec2 share = smoothstep(0.0, 1.0, fract(at));
	float near = mix(chance(corner), chance(corner + vec2(1.0, 0.0)), share.x);
	float far = mix(chance(corner + vec2(0.0, 1.0)), chance(corner + vec2(1.0)), share.x);
	return mix(near, far, share.y);
}

// Rows of slabs with joints between them. The pattern fades where it is too fine for the screen.
float slabs(vec2 at, vec2 size, float stagger, float variety) {
	vec2 blur = fwidth(at);
	vec2 grid = at / size;
	grid.x += floor(grid.y) * stagger;
	vec2 to_joint = (0.5 - abs(fract(grid) - 0.5)) * size;
	vec2 joint = (1.0 - smoothstep(vec2(0.0), blur + 0.0006, to_joint)) * 0.0009 / (blur + 0.0009);
	float detail = 1.0 - smoothstep(0.3, 1.0, blur.y / size.y);
	return 1.0 + detail * variety * (chance(floor(grid)) - 0.5) - 0.45 * max(joint.x, joint.y);
}

vec3 to_output(vec3 color, bool is_srgb) {
	return is_srgb ? color : pow(max(color, vec3(0.0)), vec3(2.2));
}

void fragment() {
	int finish = int(UV2.x + 0.5);
	bool is_sewer = UV2.y > 0.5;
	float upright = 1.0 - abs(facing.y);
	vec2 at = upright < 0.5 ? place.xz : vec2(abs(facing.x) > 0.5 ? place.z : place.x, place.y);
	vec3 color = COLOR.rgb;
	if (finish == PLANKS) {
		color *= slabs(at, vec2(0.16, 0.018), 0.37, 0.2);
	} else if (finish == TILES) {
		color *= slabs(at, vec2(0.0625), 0.0, 0.07);
	} else if (finish == BRICKS) {
		color *= slabs(at, vec2(0.036, 0.015), 0.5, 0.28) * (0.85 + 0.3 * clouds(at * 9.0));
	} else if (finish == CONCRETE) {
		color *= slabs(at, vec2(0.25), 0.0, 0.06) * (0.88 + 0.14 * clouds(at * 14.0) + 0.08 * clouds(at * 60.0));
	} else if (finish == WATER) {
		color *= 0.7 + 0.7 * clouds(at * 40.0 + TIME * 0.7) * clouds(at * 27.0 - TIME * 0.5);
	}

	// UV holds the height above the floor and the depth below the ceiling.
	vec3 to_lamp = vec3(0.5 - fract(place.x), UV.y - 0.07, 0.5 - fract(place.z));
	float shine = (0.55 + 0.45 * dot(facing, normalize(to_lamp))) / (1.0 + 7.0 * dot(to_lamp, to_lamp));
	float nook = upright * (1.0 - smoothstep(0.0, 0.06, min(abs(UV.x), abs(UV.y))));
	float ambient = (0.66 + 0.06 * facing.y + 0.04 * abs(facing.x)) * (1.0 - 0.18 * nook);
	vec3 lit = ambient * vec3(0.97, 0.98, 1.0) + shine * vec3(0.5, 0.46, 0.38);
	if (is_sewer) {
		lit = ambient * vec3(0.42, 0.5, 0.54) + shine * vec3(1.05, 0.88, 0.6);
		color = mix(color, color * vec3(0.55, 0.75, 0.5), upright * (1.0 - smoothstep(0.0, 0.11, UV.x)));
	}
	float clearness = is_sewer ? 1.0 - smoothstep(0.5, 6.0, away) : 1.0;
	ALBEDO = to_output(color * clearness, OUTPUT_IS_SRGB);
	EMISSION = to_output(color * (finish == LAMP ? vec3(1.0) : lit) * clearness, OUTPUT_IS_SRGB);
}

void light() {
	if (!LIGHT_IS_DIRECTIONAL) {
		DIFFUSE_LIGHT += max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION * LIGHT_COLOR / PI;
	}
}

// The numbers of finish.gd.
const int WALL = 1;
const int TILES = 2;
const int ASPHALT = 3;
const int SLABS = 4;
const int COBBLES = 5;
const int STONE = 6;
const int GRASS = 7;
const int LEAVES = 8;
const int SOIL = 9;
const int WATER = 10;
const int RIBS = 11;
const int HOUSE_PAINT = 12;
const int SHOP_PAINT = 13;
const int AWNING = 14;
const int LAMP = 15;
const int GLOW = 16;
const int THATCH = 17;
const int SASH = 18;
const int BALCONY = 19;
const int SHOP_GLASS = 20;
const int OFFICE_GLASS = 21;
const int WORKS_GLASS = 22;
const int SHOP_SIGN = 23;

// 1 within a rectangle round zero. `blur` is the size of a pixel.
float inside(vec2 at, vec2 reach, vec2 blur) {
	vec2 cover = clamp((reach - abs(at)) / blur + 0.5, 0.0, 1.0);
	return cover.x * cover.y;
}

// 1 on lines through the multiples of `gap`. Lines too fine to see become their average.
float lines(float at, float gap, float width, float blur) {
	float away = abs(fract(at / gap + 0.5) - 0.5) * gap;
	float drawn = max(width, blur);
	float line = clamp((drawn / 2.0 - away) / blur + 0.5, 0.0, 1.0) * width / drawn;
	return mix(line, width / gap, smoothstep(0.25, 0.6, blur / gap));
}

// Bricks, slabs or tiles in staggered rows: how much of the pixel is joint, and the shade of its block, -1 to 1.
vec2 bond(vec2 at, vec2 size, float joint, vec2 blur) {
	float row = floor(at.y / size.y);
	at.x += mod(row, 2.0) * size.x / 2.0;
	float shade = dice(mod(vec2(floor(at.x / size.x), row), 512.0) * 3.0) * 2.0 - 1.0;
	shade *= 1.0 - smoothstep(0.4, 1.4, max(blur.x / size.x, blur.y / size.y));
	return vec2(max(lines(at.x, size.x, joint, blur.x), lines(at.y, size.y, joint, blur.y)), shade);
}

// The linear colour of a surface. `at` is in metres, and `height` counts from the foot of its piece.
vec3 pattern(int finish, vec4 paint, vec2 at, float height, vec2 blur, vec3 broad, vec3 fine, vec3 grain) {
	vec3 color = paint.rgb;
	// The size of a block, the width of its joint, and how much blocks differ. A tint's alpha picks a wall's.
	vec4 blocks = vec4(0.0);
	vec3 mortar = color * 0.5;
	int wall = finish == WALL ? int(paint.a * 5.0 + 0.5) : 0;
	if (wall == 4) {
		blocks = vec4(0.32, 0.1, 0.016, 0.26);
		mortar = vec3(0.42, 0.37, 0.31);
	} else if (wall == 3) {
		blocks = vec4(40.0, 0.2, 0.03, 0.04);
	} else if (wall == 2 || finish == STONE) {
		blocks = vec4(1.0, 0.42, 0.02, 0.1);
	} else if (finish == SLABS) {
		blocks = vec4(0.625, 0.625, 0.016, 0.09);
	} else if (finish == COBBLES) {
		blocks = vec4(0.32, 0.2, 0.025, 0.22);
	} else if (finish == TILES) {
		blocks = vec4(0.32, 0.2, 0.035, 0.2);
	}
	if (blocks.x > 0.0) {
		vec2 block = bond(at, blocks.xy, blocks.z, blur);
		color = mix(color * (1.0 + block.y * blocks.w), mortar, block.x);
	} else if (wall == 1) {
		color *= 1.05 - 0.35 * lines(at.x, 0.3125, 0.09, blur.x);
	} else if (finish == RIBS) {
		color *= 1.05 - 0.5 * lines(at.y, 0.16, 0.035, blur.y);
	} else if (finish == AWNING) {
		color = mix(color * 1.3, vec3(0.82, 0.78, 0.68), lines(at.x, 0.625, 0.31, blur.x));
	} else if (finish == ASPHALT) {
		color *= (0.72 + 0.56 * grain.g) * (0.85 + 0.3 * broad.g);
	} else if (finish == GRASS) {
		color *= mix(vec3(0.75, 0.88, 0.9), vec3(1.3, 1.12, 0.9), broad.b) * (0.45 + 0.5 * fine.g + 0.6 * grain.b);
	} else if (finish == LEAVES) {
		float clumps = smoothstep(0.3, 0.7, fine.g * 0.75 + grain.g * 0.25);
		color *= mix(vec3(0.5, 0.58, 0.62), vec3(1.45, 1.35, 1.0), clumps);
	} else if (finish == THATCH) {
		vec2 straw = bond(at + vec2(0.0, fine.g * 0.25), vec2(0.06, 0.7), 0.0, blur);
		color *= (0.72 + 0.45 * fine.b) * (1.0 + 0.3 * straw.y) * (1.0 - 0.3 * lines(at.y + fine.g * 0.25, 0.7, 0.14, blur.y));
	} else if (finish == SOIL) {
		color *= 0.7 + 0.3 * fine.g + 0.3 * grain.b;
	}
	if (wall > 0) {
		// A ledge under each floor, in place of triangles.
		color *= 1.0 + 0.22 * inside(vec2(height - 0.09, 0.0), vec2(0.09, 1.0), blur.yy);
		color *= 1.0 - 0.25 * inside(vec2(height - 3.2, 0.0), vec2(0.08, 1.0), blur.yy);
	}
	return color * (0.84 + 0.2 * broad.r + 0.08 * fine.r + 0.04 * grain.r);
}

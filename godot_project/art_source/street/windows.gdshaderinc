// A window is one flat rectangle. Its depth, its frame and the room behind it are worked out for each pixel.

struct Look {
	vec3 albedo;
	vec3 glow;
	float roughness;
	float metal;
};

// What a ray from `at` on the glass meets in a room, in full light.
vec3 room(int finish, vec2 at, vec3 ray, vec2 reach, float seed, vec2 blur) {
	bool is_shop = finish == SHOP_GLASS;
	vec3 bounds = vec3(reach.x + 0.9, max(reach.y + 0.3, 1.4), is_shop ? 2.6 : 4.0);
	vec3 away = (bounds - vec3(at, 0.0) * sign(ray)) / max(abs(ray), vec3(0.0001));
	float nearest = min(away.x, min(away.y, away.z));
	vec3 hit = vec3(at, 0.0) + ray * nearest;
	vec3 walls = mix(vec3(0.8, 0.68, 0.5), vec3(0.55, 0.68, 0.62), fract(seed * 7.0));
	if (nearest == away.y) {
		float lamp = inside(vec2(mod(hit.x + 1.0, 2.0) - 1.0, mod(hit.z, 2.0) - 1.0), vec2(0.3, 0.2), vec2(0.05) + blur);
		return ray.y > 0.0 ? vec3(0.7 + 2.0 * lamp) : vec3(0.34, 0.22, 0.13);
	}
	vec2 spot = vec2(nearest == away.z ? hit.x : hit.z + 9.0, hit.y + bounds.y);
	// Goods on shelves, or furniture along the wall.
	vec2 size = is_shop ? vec2(0.3, 0.55) : vec2(0.95, 2.6);
	vec2 slot = floor(spot / size);
	float thing = dice(slot * 5.0 + seed * 400.0);
	float level = fract(spot.y / size.y);
	float is_thing = step(level, 0.15 + 0.6 * thing) * step(spot.y, 2.3) * step(0.14, fract(spot.x / size.x));
	vec3 goods = 0.3 + 0.24 * cos(6.28 * (seed + fract(thing * 9.0) * 0.45 + vec3(0.0, 0.25, 0.45)));
	vec3 color = mix(walls, is_shop ? goods * goods * 2.2 : goods * 0.3 + vec3(0.1, 0.05, 0.0), is_thing);
	color *= is_shop && spot.y < 2.5 ? (level < 0.1 ? 0.3 : 1.0 - 0.45 * level) : 1.0;
	color = mix(color, walls * (is_shop ? 0.75 - 0.6 * level : 0.6), smoothstep(0.4, 1.2, blur.x / size.x));
	return color * (nearest == away.z ? 0.85 : 0.62);
}

// `at` is in metres from the middle, `reach` is half the size, and `ray` points into the wall along z.
Look window(int finish, vec2 at, vec2 reach, vec3 ray, vec2 blur, float seed, vec3 tint) {
	bool is_home = finish <= BALCONY;
	vec2 opening = reach - (is_home ? vec2(0.12, 0.15) : vec2(0.0));
	vec2 deep = at + ray.xy / ray.z * (finish == OFFICE_GLASS ? 0.03 : 0.12);
	vec2 pane = reach * 2.0 / max(round(reach * 2.0 / vec2(2.0, 9.0)), 1.0);
	vec3 frame = vec3(0.035, 0.04, 0.045);
	if (is_home) {
		pane = vec2(reach.x, reach.y * 1.35);
		frame = vec3(0.72, 0.7, 0.65);
	} else if (finish == WORKS_GLASS) {
		pane = vec2(0.5, 0.55);
	} else if (finish == OFFICE_GLASS) {
		pane.x = reach.x * 2.0 / max(round(reach.x / 0.83), 1.0);
	}
	float bars = max(lines(deep.x + reach.x, pane.x, 0.055, blur.x), lines(deep.y + reach.y, pane.y, 0.05, blur.y));
	float glass = inside(deep, opening - 0.06, blur) * (1.0 - bars);

	float share = finish == SHOP_GLASS ? 0.95 : (is_home ? 0.5 : 0.42);
	float lit = smoothstep(seed, seed + 0.02, city_night * share) * city_night;
	vec3 bulb = mix(vec3(1.25, 0.66, 0.24), vec3(1.2, 0.92, 0.58), fract(seed * 31.0));
	bulb = finish == OFFICE_GLASS ? mix(bulb, vec3(0.7, 0.85, 0.95), step(0.5, fract(seed * 53.0))) * 0.8 : bulb;
	vec3 seen = room(finish, at, ray, reach, seed, blur);
	// Curtains at the sides, or a blind from the top.
	float drawn = fract(seed * 13.0);
	float cloth = drawn < 0.5 ? step(opening.x * (0.45 + drawn), abs(deep.x)) : step(opening.y * (drawn * 2.4 - 1.3), deep.y);
	cloth *= is_home ? 1.0 : 0.0;
	vec3 fabric = vec3(0.75, 0.64, 0.5) * (0.9 - 0.3 * lines(drawn < 0.5 ? deep.x : deep.y, 0.11, 0.04, blur.x));
	seen = mix(seen, fabric, cloth);
	float daylight = (finish == SHOP_GLASS ? 0.34 : 0.05 + 0.2 * cloth) * (1.0 - city_night);

	// The reveal is in shadow under the lintel.
	vec3 reveal = (is_home ? vec3(0.42, 0.39, 0.34) : frame * 2.0) * (deep.y > opening.y ? 0.5 : 1.0);
	vec3 solid = mix(reveal, frame * (1.0 - 0.5 * smoothstep(opening.y - 0.3, opening.y, deep.y)), inside(deep, opening, blur));
	float is_open = is_home ? inside(at, opening, blur) : 1.0;
	solid = mix(vec3(0.62, 0.58, 0.5) * (at.y < 0.04 - reach.y ? 0.4 : 1.0), solid, is_open);
	glass *= is_open;
	if (finish == BALCONY) {
		float top = 1.1 - reach.y;
		float rail = max(lines(at.x, 0.12, 0.035, blur.x) * step(at.y, top), inside(vec2(at.y - top, 0.0), vec2(0.035, 1.0), blur.yy));
		solid = mix(solid, vec3(0.02), rail);
		glass *= 1.0 - rail;
	}
	vec3 mirror = finish == OFFICE_GLASS ? tint * (1.1 + 0.35 * seed) : vec3(0.09, 0.12, 0.15) * (finish == SHOP_GLASS ? 0.4 : 1.2);
	vec3 glow = glass * seen * (daylight + lit * bulb) + solid * (1.0 - glass) * is_open * lit * bulb * 0.15;
	return Look(mix(solid, mirror, glass), glow, mix(0.8, 0.1, glass), glass);
}

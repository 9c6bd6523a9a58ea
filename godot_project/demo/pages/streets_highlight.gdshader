shader_type canvas_item;

// Each cell's cluster number, as little-endian bytes.
uniform sampler2D clusters : filter_nearest;
uniform int picked = 0;

void fragment() {
	ivec3 bytes = ivec3(round(texture(clusters, UV).rgb * 255.0));
	if (picked != 0 && bytes.r + bytes.g * 256 + bytes.b * 65536 == picked) {
		COLOR.rgb = mix(COLOR.rgb, vec3(1.0), 0.7);
	}
}

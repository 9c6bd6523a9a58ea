extends WorldEnvironment
## Sky, sun, haze and glow for a town at `world_scale` 10, from day through dusk to night.

## Each has a colour for day, for dusk and for night.
const ZENITH: PackedColorArray = ["3d7fd4", "3a4c8c", "070d22"]
const HORIZON: PackedColorArray = ["c8dcec", "eaa578", "232c4c"]
const CLOUD: PackedColorArray = ["fffaf2", "f0a898", "1f2740"]
const SUN: PackedColorArray = ["ffebcc", "ff9450", "5a6c9e"]
const AMBIENT: PackedColorArray = ["c4cadc", "8c88ac", "3c486e"]

## From 0 to 1, like that of a CityMap3D.
var night: float = 0.0:
	set(value):
		night = value
		_update()
## Where the sun stands, in radians from south towards east.
var bearing: float = 0.65:
	set(value):
		bearing = value
		_update()
var sun: DirectionalLight3D = DirectionalLight3D.new()

var _sky: ShaderMaterial = ShaderMaterial.new()


func _init() -> void:
	_sky.shader = preload("res://demo/street_sky.gdshader")
	environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _sky
	environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_64
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_SKY
	environment.fog_enabled = true
	environment.fog_density = 0.0011
	environment.fog_sky_affect = 0.0
	environment.glow_bloom = 0.03
	environment.glow_hdr_threshold = 0.9
	environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_SCREEN
	sun.shadow_enabled = true
	sun.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	sun.directional_shadow_max_distance = 160.0
	sun.directional_shadow_split_1 = 0.22
	add_child(sun)
	_update()


func _update() -> void:
	# The sun sinks until dusk, and the same light then rises again as the moon.
	sun.rotation = Vector3(-lerpf(0.2, 0.8, absf(night * 2.0 - 1.0)), bearing, 0)
	sun.light_color = _at_this_hour(SUN)
	# The Compatibility renderer adds a light with shadows in sRGB, which makes it far brighter.
	var is_compatibility: bool = RenderingServer.get_rendering_device() == null
	sun.light_energy = (0.25 if is_compatibility else 1.15) * lerpf(1.0, 0.6, night)
	environment.ambient_light_color = _at_this_hour(AMBIENT)
	environment.ambient_light_energy = 0.9
	environment.fog_light_color = _at_this_hour(HORIZON)
	environment.glow_enabled = night > 0.0
	environment.glow_intensity = 0.7 * night
	_sky.set_shader_parameter(&"zenith", _at_this_hour(ZENITH))
	_sky.set_shader_parameter(&"horizon", _at_this_hour(HORIZON))
	_sky.set_shader_parameter(&"cloud", _at_this_hour(CLOUD))
	_sky.set_shader_parameter(&"sun_color", sun.light_color)
	_sky.set_shader_parameter(&"to_sun", sun.basis.z)
	_sky.set_shader_parameter(&"stars", smoothstep(0.6, 1.0, night))


func _at_this_hour(colors: PackedColorArray) -> Color:
	var later: int = 1 if night < 0.5 else 2
	return colors[later - 1].lerp(colors[later], night * 2.0 - (later - 1))

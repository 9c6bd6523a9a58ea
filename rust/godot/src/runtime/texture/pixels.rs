//! Gets the same pixels from a texture however it is stored, and whichever driver draws it.

use godot::classes::image::Format;
use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::{Gradient, Image, RenderingServer, Shader, ShaderMaterial, Texture2D};
use godot::prelude::*;

/// Writes the bits of one channel into the four bytes of a pixel.
const BITS_SHADER: &str = "shader_type canvas_item;
render_mode blend_disabled, unshaded;
uniform highp sampler2D source : filter_nearest;
uniform int channel;
void fragment() {
    uint bits = floatBitsToUint(texelFetch(source, ivec2(FRAGCOORD.xy), 0)[channel]);
    COLOR = vec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) / 255.0;
}";

/// An unpacked image that may be changed. An error continues a sentence that names the texture.
pub fn pixels_of(texture: &Gd<Texture2D>) -> Result<Gd<Image>, &'static str> {
    let image = match texture.get_class().to_string().as_str() {
        "PlaceholderTexture2D" => None,
        "NoiseTexture2D" => noise_image(texture),
        // Some textures hand out their own image, which must not be converted in place.
        _ => {
            texture.get_image().map(|image| with_full_precision(texture, &image).unwrap_or(image.duplicate_resource()))
        }
    };
    let mut image = image
        .filter(|image| !image.is_empty())
        .ok_or("has no pixels to read. Use an imported image or an ImageTexture")?;
    let is_compressed = image.is_compressed();
    if is_compressed && image.decompress() != godot::global::Error::OK {
        return Err("is compressed in a format that this build of Godot cannot unpack. Import it as Lossless");
    }
    image.clear_mipmaps();
    // Compression works on blocks of 4×4 pixels, and pads the image to fit them.
    let (size, padding) = (texture.get_size().to_vector2i(), image.get_size() - texture.get_size().to_vector2i());
    if is_compressed && [padding.x, padding.y].iter().all(|side| (0..4).contains(side)) {
        image.crop(size.x, size.y);
    }
    Ok(image)
}

/// The texture itself gets its pixels a frame or more after each change. Its module may be left out of a build, so it
/// is used by name.
fn noise_image(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let mut noise = texture.get("noise").try_to::<Gd<Resource>>().ok()?;
    let (method, last): (_, &[&str]) = match texture.get("seamless").booleanize() {
        true => ("get_seamless_image", &["seamless_blend_skirt", "normalize"]),
        false => ("get_image", &["normalize"]),
    };
    let arguments = ["width", "height", "invert", "in_3d_space"].iter().chain(last).map(|&name| texture.get(name));
    let mut image = noise.call(method, &arguments.collect::<Vec<_>>()).try_to::<Gd<Image>>().ok()?;
    if let Ok(mut ramp) = texture.get("color_ramp").try_to::<Gd<Gradient>>() {
        let grey = image.duplicate_resource();
        image.convert(Format::RGBA8);
        for (x, y) in (0..grey.get_height()).flat_map(|y| (0..grey.get_width()).map(move |x| (x, y))) {
            image.set_pixel(x, y, ramp.sample(grey.get_pixel(x, y).luminance() as f32));
        }
    }
    if texture.get("as_normal_map").booleanize() {
        image.bump_map_to_normal_map_ex().bump_scale(texture.get("bump_strength").try_to().ok()?).done();
    }
    Some(image)
}

/// OpenGL ES, on phones and the web, reads every texture back with 8 bits. `None` where nothing was lost.
fn with_full_precision(texture: &Gd<Texture2D>, read: &Gd<Image>) -> Option<Gd<Image>> {
    const FLOATS: [Format; 4] = [Format::RF, Format::RGF, Format::RGBF, Format::RGBAF];
    let mut server = RenderingServer::singleton();
    let version = server.get_video_adapter_api_version().to_string();
    (version.contains("OpenGL ES") || version.contains("WebGL")).then_some(())?;
    // Four formats of floats, four of half floats, and from Godot 4.6 on four of 16 bits.
    let number = server.texture_get_format(texture.get_rid()).ord();
    let last_channel = [Format::RF.ord(), Format::RH.ord(), 39].map(|first| number - first);
    let last_channel = last_channel.into_iter().find(|channel| (0..4).contains(channel))?;

    let (mut shader, mut material, size) = (Shader::new_gd(), ShaderMaterial::new_gd(), read.get_size());
    shader.set_code(BITS_SHADER);
    material.set_shader(&shader);
    material.set_shader_parameter("source", &texture.to_variant());
    let (viewport, canvas, item) = (server.viewport_create(), server.canvas_create(), server.canvas_item_create());
    server.viewport_set_size(viewport, size.x, size.y);
    server.viewport_set_transparent_background(viewport, true);
    server.viewport_set_update_mode(viewport, ViewportUpdateMode::ALWAYS);
    server.viewport_attach_canvas(viewport, canvas);
    server.viewport_set_active(viewport, true);
    server.canvas_item_set_parent(item, canvas);
    server.canvas_item_set_material(item, material.get_rid());
    server.canvas_item_add_rect(item, Rect2::new(Vector2::ZERO, size.to_vector2()), Color::WHITE);
    let draw = |channel: i32| {
        material.set_shader_parameter("channel", &channel.to_variant());
        server.force_draw_ex().swap_buffers(false).done();
        Some(server.texture_2d_get(server.viewport_get_texture(viewport))?.get_data().to_vec())
    };
    let channels: Option<Vec<_>> = (0..=last_channel).map(draw).collect();
    [item, canvas, viewport].into_iter().for_each(|made| server.free_rid(made));

    let channels = channels.filter(|all| all.iter().all(|bytes| bytes.len() == 4 * (size.x * size.y) as usize))?;
    let pixels = (0..channels[0].len()).step_by(4).flat_map(|at| channels.iter().flat_map(move |it| &it[at..at + 4]));
    Image::create_from_data(
        size.x,
        size.y,
        false,
        FLOATS[last_channel as usize],
        &pixels.copied().collect::<Vec<_>>().into(),
    )
}

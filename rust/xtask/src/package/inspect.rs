//! What can be told from a library's headers, for the systems that it cannot be run on here.

use super::android;
use crate::Result;
use crate::platform::Platform;
use object::elf::PT_LOAD;
use object::read::elf::{Dyn, ElfFile64, ProgramHeader};
use object::read::macho::{FatArch, LoadCommandVariant, MachHeader, MachOFatFile32, MachOFile64};
use object::{Endianness, Object, ObjectSection, ObjectSymbol};
use std::collections::BTreeSet;

const ENTRY_POINT: &str = "gdext_rust_init";
/// A signature's load command takes 16 bytes. The rest is for tools that rename the library or add a search path.
const FEWEST_FREE_HEADER_BYTES: u64 = 1024;

/// The name under which macOS knows the library.
pub fn install_name() -> String {
    format!("@rpath/{}", Platform::MacOs.file_name())
}

/// Returns what was found, a line for each architecture. Fails if the system would not load the library, or sign it.
pub fn library(platform: Platform, bytes: &[u8]) -> Result<Vec<String>> {
    let found = match platform {
        Platform::MacOs => macos_slices(bytes),
        Platform::AndroidArm | Platform::AndroidX86 => android_library(bytes).map(|line| vec![line]),
        _ => Ok(Vec::new()),
    };
    found.map_err(|error| format!("{} {error}", platform.file_name()).into())
}

fn macos_slices(bytes: &[u8]) -> Result<Vec<String>> {
    match MachOFatFile32::parse(bytes)?.arches() {
        slices @ [_, _] => slices.iter().map(|slice| macos_slice(slice.data(bytes)?)).collect(),
        slices => Err(format!("has {} architectures, not 2", slices.len()).into()),
    }
}

fn macos_slice(bytes: &[u8]) -> Result<String> {
    let file = MachOFile64::<Endianness>::parse(bytes)?;
    let (architecture, endian, header) = (file.architecture(), file.endian(), file.macho_header());
    let commands_end = size_of_val(header) as u64 + u64::from(header.sizeofcmds(endian));
    let first_section = file.sections().filter_map(|section| Some(section.file_range()?.0)).min();
    let free = first_section.unwrap_or_default().saturating_sub(commands_end);
    if free < FEWEST_FREE_HEADER_BYTES {
        return Err(format!("has {free} free bytes in its {architecture:?} header, too few to be signed").into());
    }
    let (mut commands, mut name) = (file.macho_load_commands()?, String::new());
    while let Some(command) = commands.next()? {
        if let LoadCommandVariant::IdDylib(id) = command.variant()? {
            name = String::from_utf8_lossy(command.string(endian, id.dylib.name)?).into();
        }
    }
    if name != install_name() {
        return Err(format!("has the install name `{name}` for {architecture:?}, not `{}`", install_name()).into());
    }
    Ok(format!("{architecture:?}: {free} free bytes in the header, installed as {name}"))
}

fn android_library(bytes: &[u8]) -> Result<String> {
    let file = ElfFile64::<Endianness>::parse(bytes)?;
    let endian = file.endian();
    let segments = file.elf_program_headers().iter().filter(|segment| segment.p_type(endian) == PT_LOAD);
    let alignment = segments.map(|segment| segment.p_align(endian)).min().unwrap_or_default();
    if alignment < android::PAGE_BYTES {
        return Err(format!("is aligned to {alignment} bytes, but Android needs {}", android::PAGE_BYTES).into());
    }
    if !file.dynamic_symbols().any(|symbol| symbol.is_definition() && symbol.name() == Ok(ENTRY_POINT)) {
        return Err(format!("does not export {ENTRY_POINT}").into());
    }

    let mut provided = BTreeSet::new();
    for needed in needed_libraries(&file)? {
        let known = android::system_libraries().find(|(library, _)| *library == needed);
        let (_, symbols) = known.ok_or(format!("needs {needed}, which is not one of Android's libraries"))?;
        provided.extend(symbols.map(|symbol| symbol.trim_end_matches('*')));
    }
    // The code asks whether a weak symbol is there before it uses it.
    let imports = file.dynamic_symbols().filter(|symbol| symbol.is_undefined() && !symbol.is_weak());
    let imports = imports.map(|symbol| symbol.name()).collect::<object::Result<BTreeSet<_>>>()?;
    let missing = Vec::from_iter(imports.difference(&provided).copied());
    if !missing.is_empty() {
        return Err(format!("imports what Android does not provide: {}", missing.join(", ")).into());
    }
    let (architecture, count) = (file.architecture(), imports.len());
    Ok(format!("{architecture:?}: aligned to {alignment} bytes, and Android provides all {count} imports"))
}

fn needed_libraries(file: &ElfFile64<Endianness>) -> Result<Vec<String>> {
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (entries, names) = sections.dynamic(endian, file.data())?.ok_or("is no shared library")?;
    let names = sections.strings(endian, file.data(), names)?;
    let needed = entries.iter().filter(|entry| entry.d_tag(endian) == object::elf::DT_NEEDED);
    needed.map(|entry| Ok(String::from_utf8_lossy(entry.string(endian, names)?).into())).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_linux_program_passes_for_no_android_or_macos_library() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        assert!(library(Platform::AndroidX86, &program).is_err());
        assert!(library(Platform::MacOs, &program).is_err());
        let file = ElfFile64::parse(&*program).unwrap();
        assert!(needed_libraries(&file).unwrap().contains(&"libc.so.6".into()));
    }
}

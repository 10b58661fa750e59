//! Follows a map to its tilesets, templates and images, reading each once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use burr_data::hints::quoted;
use burr_data::text::decode;

use super::Files;
use super::images::{Image, Images, Source, beside};
use super::map::{Object, Placed};
use super::tileset::{Tileset, Tilesets};
use super::xml::{self, Element};

const MAX_FILES: usize = 256;
/// The most bytes in a map, its tilesets and its templates together.
const MAX_XML: usize = 64 << 20;
const MAX_OBJECTS: usize = 100_000;

pub struct Reader<'a> {
    files: Files<'a>,
    pub images: Images,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Object>>,
    /// The files that are being read, each for the one before.
    open: Vec<PathBuf>,
    files_read: usize,
    bytes_read: usize,
    objects_read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self {
            files,
            images: Images::default(),
            tilesets: HashMap::new(),
            templates: HashMap::new(),
            open: Vec::new(),
            files_read: 0,
            bytes_read: 0,
            objects_read: 0,
        }
    }

    /// The root of `file`, which must be a `kind`.
    pub fn root(&mut self, file: &Path, kind: &str) -> Result<Element> {
        self.files_read += 1;
        ensure!(self.files_read <= MAX_FILES, "the map reads more than {MAX_FILES} files");
        let bytes = (self.files)(file)?;
        self.bytes_read += bytes.len();
        ensure!(self.bytes_read <= MAX_XML, "the map reads more than {} MiB of XML", MAX_XML >> 20);
        let root = xml::parse(&decode(&bytes))?;
        match &*root.name {
            name if name == kind => Ok(root),
            name @ ("map" | "tileset" | "template") => {
                Err(root.fault(format!("this is a {name}, not a {kind}")))
            }
            name => {
                Err(root
                    .fault(format!("this is not a Tiled file: it starts with {}", quoted(name))))
            }
        }
    }

    /// Reads the `kind` of file that `referrer` names. An error names both.
    fn follow<T>(
        &mut self,
        referrer: &Element,
        file: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, &Element) -> Result<T>,
    ) -> Result<T> {
        if self.open.iter().any(|open| open == file) {
            return Err(referrer.fault(format!("{} leads back to itself", file.display())));
        }
        self.open.push(file.into());
        let found = self.root(file, kind).and_then(|root| read(self, &root));
        self.open.pop();
        found.with_context(|| format!("line {}: {}", referrer.line, file.display()))
    }

    pub fn image(&mut self, source: &Source) -> Option<Image> {
        self.images.get(source, self.files)
    }

    pub fn placed(&mut self, tilesets: &Tilesets, global: u32) -> Option<Placed> {
        tilesets.placed(global, &mut |source| self.image(source))
    }

    /// The tilesets of a map or a template.
    pub fn tilesets(&mut self, owner: &Element, file: &Path) -> Result<Tilesets> {
        let mut sets = Vec::new();
        for set in owner.all("tileset") {
            let first = set.required("firstgid", 0..=u32::MAX)?;
            let tileset = match set.get("source") {
                Some(name) => self.external_tileset(set, &beside(file, name))?,
                None => self.tileset(set, file)?,
            };
            sets.push((first, tileset));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Tilesets(sets))
    }

    fn external_tileset(&mut self, referrer: &Element, file: &Path) -> Result<Rc<Tileset>> {
        if !self.tilesets.contains_key(file) {
            let set =
                self.follow(referrer, file, "tileset", |reader, set| reader.tileset(set, file))?;
            self.tilesets.insert(file.into(), set);
        }
        Ok(self.tilesets[file].clone())
    }

    fn tileset(&mut self, set: &Element, file: &Path) -> Result<Rc<Tileset>> {
        let mut read_shape = |shape: &Element| self.object(shape, file, &Tilesets::default());
        Tileset::read(set, file, &mut read_shape).map(Rc::new)
    }

    pub fn object(
        &mut self,
        element: &Element,
        file: &Path,
        tilesets: &Tilesets,
    ) -> Result<Object> {
        self.objects_read += 1;
        if self.objects_read > MAX_OBJECTS {
            return Err(element.fault(format!("there are more than {MAX_OBJECTS} objects")));
        }
        let template = match element.get("template") {
            Some(name) => self.template(element, &beside(file, name))?,
            None => Rc::default(),
        };
        let tile =
            element.number("gid", 0..=u32::MAX)?.and_then(|global| self.placed(tilesets, global));
        Object::read(element, &template, tile)
    }

    fn template(&mut self, referrer: &Element, file: &Path) -> Result<Rc<Object>> {
        if !self.templates.contains_key(file) {
            let object = self.follow(referrer, file, "template", |reader, root| {
                let object = root
                    .child("object")
                    .ok_or_else(|| root.fault("the template holds no object"))?;
                if object.get("template").is_some() {
                    return Err(object.fault("a template cannot itself use a template"));
                }
                let tilesets = reader.tilesets(root, file)?;
                reader.object(object, file, &tilesets)
            })?;
            self.templates.insert(file.into(), Rc::new(object));
        }
        Ok(self.templates[file].clone())
    }
}

//! The bytes of an outline. Hashes take eight bytes, little-endian, and other numbers are LEB128.
//!
//! | Format | Holds |
//! |---|---|
//! | 2 | as hashes: the body, the numbers of lines and of background tasks, and seven of each one's [`Key`]; then the name |
//! | 3 | the name, the body, and then a count and the entries of each of: blocks, lines, background tasks, statements |
//!
//! A block is its kind, test, skeleton, owner and arm. The others are their key (of a statement, only
//! two hashes), text, order, effects, and the count and numbers of their blocks.

use alloc::vec::Vec;

use super::{Node, Outline, Path};
use crate::kernel::description::{Block, BlockKind, Key};
use crate::save::encoding::{Bytes, Damaged, push_bytes, push_number};

const KINDS: [BlockKind; 4] =
    [BlockKind::IfTrue, BlockKind::IfFalse, BlockKind::Loop, BlockKind::For];
const STATEMENT_HASHES: usize = 2;
const FLAT_HASHES: usize = 7;

impl<'a> Outline<'a> {
    /// A save leaves out the text of a script's lines, which is mostly dialogue.
    pub(crate) fn encode(&self, with_text_of_lines: bool) -> Vec<u8> {
        let mut blocks = Vec::new();
        for block in self.nodes().flat_map(|node| &node.path.0) {
            if !blocks.contains(block) {
                blocks.push(*block);
            }
        }
        let mut bytes = Vec::new();
        push_bytes(&mut bytes, self.name.as_bytes());
        bytes.extend(self.body.to_le_bytes());
        push_number(&mut bytes, blocks.len() as u128);
        for block in &blocks {
            bytes.push(block.kind as u8);
            bytes.extend(block.test.to_le_bytes());
            bytes.extend(block.skeleton.to_le_bytes());
            push_number(&mut bytes, block.owner.into());
            push_number(&mut bytes, block.arm.into());
        }
        let lists = [
            (&self.lines, Key::HASHES, with_text_of_lines),
            (&self.backgrounds, Key::HASHES, true),
            (&self.statements, STATEMENT_HASHES, false),
        ];
        for (nodes, hashes, with_text) in lists {
            push_number(&mut bytes, nodes.len() as u128);
            for node in nodes {
                bytes
                    .extend(node.key.hashes()[..hashes].iter().flat_map(|hash| hash.to_le_bytes()));
                push_bytes(&mut bytes, if with_text { node.text.as_bytes() } else { &[] });
                push_number(&mut bytes, node.order.into());
                push_number(&mut bytes, node.effects.into());
                push_number(&mut bytes, node.path.0.len() as u128);
                for block in &node.path.0 {
                    let number = blocks.iter().take_while(|other| *other != block).count();
                    push_number(&mut bytes, number as u128);
                }
            }
        }
        bytes
    }

    pub(crate) fn decode(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let input = &mut Bytes(bytes);
        let name = input.text()?;
        let body = hash(input)?;
        let blocks = list(input, block)?;
        let mut nodes = |hashes: usize| list(input, |input| node(input, hashes, &blocks));
        let lines = nodes(Key::HASHES)?;
        let backgrounds = nodes(Key::HASHES)?;
        let statements = nodes(STATEMENT_HASHES)?;
        Ok(Self { name, body, is_flat: false, lines, backgrounds, statements })
    }

    /// Reads format 2.
    pub(crate) fn decode_flat(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let input = &mut Bytes(bytes);
        let body = hash(input)?;
        let counts = [hash(input)?, hash(input)?];
        let mut flat = |order: u64| -> Result<Node<'a>, Damaged> {
            let key = key(input, FLAT_HASHES)?;
            Ok(Node { order, path: Path::of_context(key.context), ..Node::of(key) })
        };
        let lines = (0..counts[0]).map(&mut flat).collect::<Result<_, _>>()?;
        let backgrounds = (0..counts[1]).map(&mut flat).collect::<Result<_, _>>()?;
        let name = str::from_utf8(input.0).map_err(|_| Damaged)?;
        Ok(Self { name, body, is_flat: true, lines, backgrounds, statements: Vec::new() })
    }
}

fn hash(input: &mut Bytes<'_>) -> Result<u64, Damaged> {
    input.array().map(u64::from_le_bytes)
}

fn list<'a, T>(
    input: &mut Bytes<'a>,
    mut entry: impl FnMut(&mut Bytes<'a>) -> Result<T, Damaged>,
) -> Result<Vec<T>, Damaged> {
    (0..input.number::<usize>()?).map(|_| entry(input)).collect()
}

fn key(input: &mut Bytes<'_>, count: usize) -> Result<Key, Damaged> {
    let mut hashes = [0; Key::HASHES];
    for slot in &mut hashes[..count] {
        *slot = hash(input)?;
    }
    Ok(Key::of(hashes))
}

fn block(input: &mut Bytes<'_>) -> Result<Block, Damaged> {
    Ok(Block {
        kind: *input.entry(&KINDS)?,
        test: hash(input)?,
        skeleton: hash(input)?,
        owner: input.number()?,
        arm: input.number()?,
    })
}

fn node<'a>(input: &mut Bytes<'a>, hashes: usize, blocks: &[Block]) -> Result<Node<'a>, Damaged> {
    Ok(Node {
        key: key(input, hashes)?,
        text: input.text()?,
        line: 0,
        formerly: &[],
        order: input.number::<u32>()?.into(),
        effects: input.number()?,
        path: Path(list(input, |input| input.entry(blocks).copied())?),
    })
}

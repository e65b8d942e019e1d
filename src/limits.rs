//! Sets the limits on input, on work and on the size of reports. Each is far above real data;
//! `docs/inputs.md` states those that users can meet.

const MIB: u32 = 1 << 20;

/// Limits the entries in one table of a level file. A stock level has about 10,000 instances.
pub const INSTANCES: u32 = 1_000_000;
pub const NAME_BLOCK_BYTES: u32 = 64 * MIB;
pub const INSTANCE_NAME_BYTES: usize = 255;
/// Limits the record bytes decoded for one level file. The stock level 0 has under 1 MiB of OSBD
/// data.
pub const RECORD_BYTES: u32 = 64 * MIB;
/// Sets how many more record bytes are decoded than their file holds, as records may share bytes.
pub const SHARED_RECORD_BYTES: u32 = 256 << 10;

pub const XML_BYTES: u32 = 32 * MIB;
pub const XML_NODES: u32 = 1_000_000;
pub const XML_DEPTH: usize = 64;
/// Limits the attributes on one element, and the namespaces in one file: the parser's cost is
/// quadratic in both.
pub const XML_ATTRIBUTES: usize = 1_000;
/// Limits the bad values reported for one file. The rest show once those are mended.
pub const XML_BAD_VALUES: usize = 100;
/// Limits the characters kept of an id or a name that tells where a sound is played.
pub const XML_LABEL_CHARS: usize = 128;

pub const PATCH_BYTES: u32 = 4 * MIB;
/// Limits a record's XML after any directive of a patch. A group of 100 permutations has 15 KiB.
pub const PATCHED_XML_BYTES: u32 = MIB;
/// Limits the work of applying one patch: about a step for each byte of XML that a directive passes
/// over, and for each node that an XPath visits.
pub const PATCH_STEPS: usize = 10_000_000;
pub const XPATH_BYTES: usize = 1_000;
pub const XPATH_DEPTH: usize = 40;

pub const SCRIPT_BYTES: u32 = 4 * MIB;
/// Limits the chunks in one WAV or AIFC file.
pub const AUDIO_CHUNKS: usize = 1_000;
/// A SNDD's duration has 16 bits, which hold 18 minutes and 12 seconds.
pub const RECORDING_MINUTES: u64 = 18;
pub const RECORDING_RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;
/// Sounds may overlap, but no byte of a file is decoded more often than this on average.
pub const AUDIO_PASSES: u64 = 4;

pub const MOD_INFO_BYTES: u32 = MIB;
/// Limits the faults reported for one `Mod_Info.cfg`.
pub const MOD_INFO_FAULTS: usize = 20;

/// Limits the folders inside each other, below a path that was given or in a zip.
pub const FOLDER_DEPTH: usize = 64;

pub const ZIP_ENTRIES: usize = 50_000;
pub const ZIP_ENTRY_BYTES: u32 = 256 * MIB;
/// Limits the unpacked size of all the entries that we read from one zip.
pub const ZIP_UNPACKED_BYTES: u32 = 1024 * MIB;

/// Parsing a config takes 50 times its size in memory.
pub const CONFIG_BYTES: u32 = MIB;
/// This is the limit for a baseline and for an index.
pub const STORED_FILE_BYTES: u32 = 64 * MIB;

// A search for what was meant gives up past these, and makes no guess.

/// Limits the names with the same numbers and sides as the one that was typed.
pub const SPELLINGS_SCANNED: usize = 4096;
/// Limits those among them that look alike enough to be compared letter by letter.
pub const SPELLINGS_MEASURED: usize = 64;
/// Longer names are compared by this many of their first bytes.
pub const SPELLING_BYTES: usize = 40;
/// Limits the names that a level's scripts start. A stock level has about a hundred.
pub const SPELLINGS_OF_STARTS: usize = 200;
/// Limits the elements of a patched record.
pub const SPELLINGS_OF_ELEMENTS: usize = 1000;

/// Limits the rounds of `--fix`. One fix may bring the next to light, but a real mod needs only a
/// few.
pub const FIX_ROUNDS: usize = 200;
/// Fixes are tried this often, each time without those that did harm, before all are given up.
pub const FIX_TRIALS: usize = 8;
/// A longer chain of alternates is taken for a cycle, and no fix joins it.
pub const FIX_ALTERNATES: usize = 64;

/// Limits the links and places that `diff` follows from one change, to say who hears it.
pub const DIFF_STEPS: usize = 5_000;
/// Limits the places of one kind that `diff` names.
pub const DIFF_NAMES: usize = 10;
/// Limits the fields that `diff` lists again for a resource that shares its bytes with an earlier
/// one.
pub const DIFF_REPEATED_FIELDS: usize = 100;
/// Limits the lines that one change gets in Markdown.
pub const DIFF_MARKDOWN_LINES: usize = 50;
/// GitHub drops a step's summary of more than 1 MiB.
pub const DIFF_MARKDOWN_BYTES: usize = 512 << 10;

/// Limits the trees that `show` prints for one name.
pub const SHOW_TREES: usize = 50;
/// No tree is begun once those before it have this many nodes.
pub const TREE_NODES: usize = 10_000;
/// Sets how far a chain of alternates is followed.
pub const ALTERNATES: usize = 8;

/// This is the latest time at which `render` stops a loop.
pub const RENDER_STOP_SECONDS: u32 = 600;
/// This is the length at which a mix is cut off.
pub const RENDER_SECONDS: u32 = 1200;
/// Limits the details that sound at once in a mix.
pub const RENDER_DETAILS: usize = 16;
/// Limits the decoded audio of all the SNDDs that one mix may draw.
pub const RENDER_AUDIO_BYTES: u32 = 256 * MIB;

// The HTML page refuses nothing. It leaves out what is past these, and says so.

/// Limits the findings, besides the first of each cause, which is always shown.
pub const PAGE_FINDINGS: usize = 20_000;

/// These limit the players of one chain, and the permutations of one group.
pub const PAGE_PLAYERS: usize = 6;
pub const PAGE_PERMUTATIONS: usize = 32;
pub const PAGE_WAVEFORMS: usize = 1_000;
/// Limits the coded audio that is decoded for waveforms.
pub const PAGE_DECODED_BYTES: u32 = 1024 * MIB;
/// Limits the 16-bit samples that can be played: 9 minutes of mono. In the page they take a third
/// more.
pub const PAGE_AUDIO_BYTES: u32 = 24 * MIB;

/// Returns a byte limit as users read it.
pub fn mib(bytes: u32) -> String {
    format!("{} MiB", bytes / MIB)
}

//! Bytes become the text that was saved.

use std::io::{self, BufRead, Read, Write};

use encoding_rs::{
    BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
};
use flate2::write::GzEncoder;
use riddlekit::encoding::{self, FileError, FileOptions, TextStream};

use crate::{streamed, whole};

fn given(name: &str) -> FileOptions {
    let mut options = FileOptions::default();
    options.encoding = Some(name.parse().unwrap());
    options
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut zipper = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipper.write_all(bytes).unwrap();
    zipper.finish().unwrap()
}

#[test]
fn short_files_come_out_right_and_their_encoding_is_named() {
    let mut garbled = Vec::new();
    for (encoding, text) in [
        (WINDOWS_1252, "Zürich,Bern,95\n"),
        (WINDOWS_1252, "Malmö;Lund;18\n"),
        (WINDOWS_1252, "from,to,km\nSão Paulo,Brasília,1015\n"),
        (WINDOWS_1252, "Besançon;Genève;1,50 €\nNîmes;Orléans;2 €\n"),
        (WINDOWS_1252, "A,B,£5\nB,C,£7\n"),
        (WINDOWS_1252, "A;B;5 €\nB;C;7 €\n"),
        (WINDOWS_1252, "Århus;Køge;5\nA Coruña;León;7\n"),
        (WINDOWS_1252, "A – 5\nB 5 –\n"),
        (WINDOWS_1252, "3×8÷1\n"),
        (WINDOWS_1252, "A,B,1\u{A0}500\n"),
        (WINDOWS_1250, "Łódź;Kraków;18\nGdańsk;Wrocław;45\n"),
        (WINDOWS_1251, "Москва;Тверь;18\nТверь;Псков;45\n"),
        (WINDOWS_1253, "Αθήνα;Πάτρα;18\nΠάτρα;Λάρισα;45\n"),
        (GBK, "北京;天津;18\n天津;济南;45\n北京;济南;90\n"),
        (BIG5, "台北,台中,18\n台中,高雄,45\n"),
        (SHIFT_JIS, "東京,大阪,500\n大阪,名古屋,180\n"),
        (EUC_KR, "서울,부산,400\n부산,대구,100\n"),
    ] {
        let bytes = encoding.encode(text).0;
        let file = whole(&bytes, &FileOptions::default()).unwrap();
        assert!(file.note.as_ref().is_some_and(|note| note.starts_with("read as ")));
        assert_eq!(
            streamed(&bytes[..], &FileOptions::default()),
            (file.text.clone(), file.note.clone())
        );
        assert_eq!(whole(&bytes, &given(encoding.name())).unwrap().text, text);
        garbled.extend((file.text != text).then_some(file));
    }
    assert!(garbled.is_empty(), "{garbled:#?}");
}

#[test]
fn unicode_needs_no_note() {
    let text = "Köln\r\n北京\r";
    let wide: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{FEFF}{text}").into(), gzipped(&wide), wide.clone()] {
        let file = whole(&bytes, &FileOptions::default()).unwrap();
        assert_eq!((file.text.as_str(), file.note), ("Köln\n北京\n", None));
        assert_eq!(streamed(&bytes[..], &FileOptions::default()), (text.into(), None));
    }
    let unmarked = whole(&wide[2..], &FileOptions::default()).unwrap_err();
    assert!(unmarked.to_string().ends_with("give encoding=UTF-16LE"));
    assert_eq!(whole(&wide[2..], &given("utf_16_le")).unwrap().text, "Köln\n北京\n");
}

#[test]
fn utf8_is_not_copied() {
    let bytes = "\u{FEFF}Köln,Bonn,5\r\n".repeat(100).into_bytes();
    let address = bytes.as_ptr();
    let file = encoding::decode(bytes, &FileOptions::default(), usize::MAX).unwrap();
    assert_eq!(file.text.as_ptr(), address);
}

#[test]
fn a_stray_byte_does_not_garble_utf8() {
    let bytes = ["Köln,Bonn,5\n".as_bytes(), b"K\xF6ln,Ulm,7\n"].concat();
    let error = whole(&bytes, &FileOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "line 2: this line is not UTF-8: give `encoding`");
    let (text, note) = streamed(&bytes[..], &FileOptions::default());
    assert_eq!(text, "Köln,Bonn,5\nK\u{FFFD}ln,Ulm,7\n");
    assert!(note.unwrap().contains("not UTF-8"));
}

#[test]
fn unzipping_stops_at_the_limit() {
    let zipped = gzipped(&[b'0'; 1 << 20]);
    let result = encoding::read(&zipped[..], &FileOptions::default(), 1 << 19);
    assert!(matches!(result, Err(FileError::TooLong)));
}

#[test]
fn a_stream_gives_a_line_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the stream waited for more")
        }
    }
    for (bytes, wanted) in [(&b"1\n"[..], "1\n"), (b"Z\xFCrich\n", "Zürich\n")] {
        let mut stream = TextStream::new(bytes.chain(Silent), &FileOptions::default()).unwrap();
        let mut line = String::new();
        stream.read_line(&mut line).unwrap();
        assert_eq!(line, wanted);
    }
}

#[test]
fn a_long_line_is_never_cut_inside_a_character() {
    let text = format!("x{}", "北京".repeat(200_000));
    assert!(streamed(text.as_bytes(), &FileOptions::default()) == (text, None));
}

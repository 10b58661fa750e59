//! The file of progress.

use std::path::Path;

use burr::disk::ProgressFile;
use burr_data::campaign::Campaign;
use burr_data::progress::Progress;

/// A copy of a frozen file of progress.
fn frozen_progress(folder: &Path, version: u8) -> ProgressFile {
    let file = ProgressFile(folder.join("progress.txt"));
    std::fs::copy(format!("tests/data/progress-v{version}.txt"), &file.0).unwrap();
    file
}

#[test]
fn frozen_progress_opens_and_only_ever_improves() {
    let folder = tempfile::tempdir().unwrap();
    let file = frozen_progress(folder.path(), 2);
    let times = [[Some(2400), Some(3150), None], [Some(3700), None, Some(4100)], [None; 3]];
    assert_eq!(file.load().unwrap(), (Progress { gems: 5, times }, None));
    let times = [[Some(2500), Some(3000), Some(9)], [None, None, Some(4000)], [None; 3]];
    file.add(Progress { gems: 1, times }).unwrap();
    let times = [[Some(2400), Some(3000), Some(9)], [Some(3700), None, Some(4000)], [None; 3]];
    assert_eq!(file.load().unwrap().0, Progress { gems: 5, times });
}

#[test]
fn progress_of_version_1_keeps_its_gems_and_its_times_stay_with_the_first_campaign() {
    let folder = tempfile::tempdir().unwrap();
    let file = frozen_progress(folder.path(), 1);
    let (progress, note) = file.load().unwrap();
    let times = [[Some(2400), Some(3150), None], [None; 3], [None; 3]];
    assert_eq!((progress, note), (Progress { gems: 3, times }, None));
    assert_eq!(Campaign::ALL.map(|campaign| progress.levels_open(campaign)), [3, 1, 1]);
    file.add(Progress::of_time(Campaign::Second, 0, 1000)).unwrap();
    assert_eq!(
        std::fs::read_to_string(&file.0).unwrap(),
        "burr-progress 3\ngems 3\nbest 1 2400\nbest 2 3150\nbest 2-1 1000\n"
    );
}

#[test]
fn progress_of_version_3_has_the_third_campaigns_times() {
    let folder = tempfile::tempdir().unwrap();
    let file = frozen_progress(folder.path(), 3);
    let times =
        [[Some(2400), None, None], [None, Some(3700), None], [Some(3300), None, Some(5200)]];
    let (progress, note) = file.load().unwrap();
    assert_eq!((progress, note), (Progress { gems: 2, times }, None));
    assert_eq!(progress.to_file(), std::fs::read_to_string(&file.0).unwrap());
}

#[test]
fn damaged_progress_is_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let file = ProgressFile(folder.path().join("progress.txt"));
    for (number, damaged) in [(1, "burr-progress 1\ngems lots"), (2, "burr-progress 9")] {
        std::fs::write(&file.0, damaged).unwrap();
        assert!(file.load().unwrap().1.unwrap().contains(&format!("progress.{number}.txt")));
        file.add(Progress::default()).unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(format!("progress.{number}.txt"))).unwrap(),
            damaged
        );
    }
}

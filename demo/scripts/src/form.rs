//! Burr's Super form.

use animas::prelude::*;
use animas_platformer::{Mode, Pose};
use burr_data::frame::{FRAME, Sound};
use burr_data::progress::ALL_GEMS;
use serde::{Deserialize, Serialize};

const RINGS_FOR_SUPER: u32 = 50;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Form {
    Plain,
    Changing,
    Super { drains: bool },
}

/// What decides the form.
#[derive(Clone, Copy)]
pub(crate) struct FormInput {
    pub pose: Option<Pose>,
    pub rings: u32,
    pub gems: u8,
}

/// With every gem and enough rings, the top of a jump turns Burr Super until the rings run out.
#[script]
pub(crate) fn form() -> impl Task<In = FormInput, Yield = Form, Result = Never> + Save {
    loop {
        until(when(is_ready), constant(Form::Plain)).await;
        emit(Sound::PowerUp).await;
        wait(FRAME * 36).showing(Form::Changing).await;
        until(
            when(|input: FormInput, _| input.rings == 0),
            every(FRAME * 61).map(|due| Form::Super { drains: due.is_fired() }),
        )
        .await;
    }
}

fn is_ready(FormInput { pose, rings, gems }: FormInput, _: Form) -> bool {
    let at_the_top =
        |pose: Pose| pose.mode == Mode::Jump && (0.0..60.0).contains(&pose.body.velocity().y);
    gems == ALL_GEMS && rings >= RINGS_FOR_SUPER && pose.is_some_and(at_the_top)
}

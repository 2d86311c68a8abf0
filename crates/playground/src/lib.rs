//! The playground's state and pictures, which `page/page.js` calls as WebAssembly. It sends an action
//! and shows the view that comes back, both in JSON.

#![cfg(feature = "page")]

mod action;
mod board;
mod figure;
mod floor;
mod grid;
mod hand;
mod lessons;
mod page;
mod puzzle;
#[cfg(test)]
mod tests;
mod view;

use std::cell::RefCell;

use page::Page;

thread_local! {
    static PAGE: RefCell<Page> = RefCell::new(Page::new());
    /// An action on its way in, and then the view on its way out.
    static LETTER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the letter this length, and says where it is.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn playground_letter(length: usize) -> *mut u8 {
    LETTER.with_borrow_mut(|letter| {
        letter.resize(length, 0);
        letter.as_mut_ptr()
    })
}

/// Carries out the action in the letter, puts the view in its place, and gives that one's length.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn playground_act() -> usize {
    LETTER.with_borrow_mut(|letter| {
        let action = serde_json::from_slice(letter).expect("the script sends only actions");
        let view = PAGE.with_borrow_mut(|page| page.act(action));
        *letter = serde_json::to_vec(&view).expect("a view is plain data");
        letter.len()
    })
}

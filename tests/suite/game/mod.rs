//! The rules, the linked list and the public API.

mod api;
mod house_rules;
mod linked_list;
mod squares;

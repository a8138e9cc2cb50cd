//! Mere's intermediate form, bytecode and virtual machine.

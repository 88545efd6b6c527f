//! Teaching with the simulator: lessons, exercises and their grading.

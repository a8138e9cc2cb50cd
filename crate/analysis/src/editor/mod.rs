//! What the editor asks about the text under the cursor.

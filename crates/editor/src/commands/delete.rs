use blockyard_level::{Outcome, refuse};

use crate::Editor;

impl Editor {
    /// Deletes each selected subtree once. `label` tells Delete from Cut.
    pub(crate) fn delete_selection(&mut self, label: &str) -> Outcome {
        let roots = self.editable_roots()?;
        if let Some(locked) = self.level().subtrees(roots.iter().copied()).find(|entity| entity.locked) {
            refuse!("{} is locked, and would be deleted too. Unlock it in the outliner first.", locked.label());
        }
        self.perform(label, |edit| {
            roots.iter().for_each(|root| edit.delete(*root));
            Ok(())
        })
    }
}

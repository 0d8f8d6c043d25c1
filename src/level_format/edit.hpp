#pragma once

#include "base/files.hpp"
#include "level_format/document.hpp"

// Changes to a level's tree. They leave the rest as it is, even fields that this tilec does not know.
namespace tilec {

// Makes the paths of a file that lay in `from` right for one in `to`.
void rebase_paths(Document& document, const Path& from, const Path& to);

// A layer is for the editor if `editor_only` is true on it or, failing that, on its nearest group that has the
// property. Where none has it, a layer is for the editor if it is hidden.
void drop_editor_layers(Document& document);

// Keeps the data of the tiles that layers and objects show, and of the frames of their animations.
void drop_unused_tiles(Document& document);

}  // namespace tilec

"""One module for each kind of file. Each gives plain records, which are checked afterwards."""

"""What lies on the window's stack: menus, forms, the lobby, a table and its tapes."""

"""What all pages share, and the pages that belong to no one job."""

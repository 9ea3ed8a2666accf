"""The rows of a county index as the drafts of each parcel."""

"""Tables of any length with a row for each parcel, holder or break."""

    text, room = text[:_MOST_THAT_COULD_FIT], int(box.width() * share)
    key = (painter.font().key(), text, room)
    if key not in _measured:
        if len(_measured) >= _MOST_MEASURED:
            _measured.clear()
        metrics = painter.fontMetrics()
        shown = metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, room)
        _measured[key] = shown, metrics.horizontalAdvance(shown)
    shown, width = _measured[key]
    painter.setPen(QColor(colour))
    painter.drawText(box, side, shown)
    return width
